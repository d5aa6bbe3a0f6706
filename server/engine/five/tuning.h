/* The numbers that shape the search. Depths are in sixteenths of a ply, margins in points of score,
 * and shortfalls in points of move score. */
#pragma once

enum { PLY = 16 };

enum {
    /* The depth that a move uses up. The block of a four is free. */
    COST_OF_QUIET_MOVE = 16,
    COST_OF_THREE = 14,
    COST_OF_FOUR = 14,
    COST_OF_ANSWER = 10,
    COST_OF_NO_HINT = 8,
    ANSWER_DEPTH = 16,

    FUTILITY_MARGIN = 30,
    FUTILITY_MARGIN_PER_PLY = 60,
    RAZOR_MARGIN = 80,
    RAZOR_MARGIN_PER_PLY = 80,

    MOVE_LIMIT = 40,
    MOVE_LIMIT_PER_PLY = 32,
    SHORTFALL_LIMIT = 130,
    SHORTFALL_LIMIT_PER_PLY = 36,
    LOST_MOVE_LIMIT = 8,
    LOST_MOVE_LIMIT_PER_PLY = 12,

    REDUCTION_BY_NUMBER = 56,
    REDUCTION_BY_SHORTFALL = 28,
    REDUCTION_EXPECTING_CUT = 10,
    REDUCTION_OFF_MAIN_LINE = 8,

    SINGULAR_DEPTH = 96,
    SINGULAR_MARGIN_PER_PLY = 8,
    SINGULAR_EXTENSION = 16,

    LEAF_FOURS = 10,
    KILLER_BONUS = 64,
    HISTORY_RANGE = 96,
    HISTORY_STEP = 24,
    ASPIRATION_MARGIN = 40,
};
