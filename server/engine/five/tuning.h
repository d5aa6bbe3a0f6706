/* The numbers that shape the search. Depths are in sixteenths of a ply, margins in points of score,
 * and shortfalls in points of policy. */
#pragma once

enum { PLY = 16, PERCENT = 100 };

enum {
    /* The depth that a move uses up. The block of a four is free. */
    COST_OF_QUIET_MOVE = 21,
    COST_OF_THREE = 10,
    COST_OF_FOUR = 8,
    COST_OF_ANSWER = 7,
    COST_OF_PARRY = 12, /* a quiet move in the face of a fork */
    COST_OF_NO_TT_MOVE = 7,
    ANSWER_DEPTH = 19,

    /* For 16 steps of doubt, a quiet move costs less and the leaves lie deeper by so much. */
    COST_BY_DOUBT = 12,
    DEPTH_BY_DOUBT = 20,
    DOUBT_PERCENT = 75, /* of each margin goes with the doubt */

    BLEND_PERCENT = 25,
    BLEND_LIMIT = 340,
    CORRECTION_PERCENT = 62,
    CORRECTION_LIMIT = 200,

    FUTILITY_MARGIN = 22,
    FUTILITY_MARGIN_PER_PLY = 71,
    RAZOR_MARGIN = 136,
    RAZOR_MARGIN_PER_PLY = 95,

    MOVE_LIMIT = 18,
    MOVE_LIMIT_PER_PLY = 22,
    SHORTFALL_LIMIT = 156,
    SHORTFALL_LIMIT_PER_PLY = 45,
    ANSWER_NARROWING = 14, /* a three gets as few answers as at this much less depth */
    LOST_MOVE_LIMIT = 18,
    LOST_MOVE_LIMIT_PER_PLY = 8,

    REDUCTION_BY_NUMBER = 64,
    REDUCTION_BY_SHORTFALL = 29,
    REDUCTION_EXPECTING_CUT = 11,
    REDUCTION_OFF_PV = 8,
    REDUCTION_AS_ALPHA_RISES = 12,
    ROOT_BREADTH = 64, /* the root weighs as many moves as a search this much deeper */

    LEAF_FOURS = 11,
    HISTORY_RANGE = 135,
    HISTORY_STEP = 36,
    ASPIRATION_MARGIN = 12,
};
