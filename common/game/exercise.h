/* The words of lessons and puzzles. Both are exercises: a position, and a goal for the side to
 * move. */
#pragma once

#include "common/game/point.h"

enum { MAX_GRADE = 10 };

enum goal { GOAL_WIN, GOAL_DEFEND, GOAL_COUNT };

enum puzzle_kind { PUZZLE_BY_FOURS, PUZZLE_BY_THREES, PUZZLE_KIND_COUNT };

struct exercise_move {
    enum goal goal;
    struct point at;
};

/* What came of a move that was tried, and what the line that comes with it holds. */
enum attempt_result {
    ATTEMPT_SOLVED,   /* the winning line's stones, if the goal was to win */
    ATTEMPT_RIGHT,    /* the toughest defence, after which the win is still forced */
    ATTEMPT_FOUL,     /* nothing */
    ATTEMPT_LOSES,    /* the opponent's forced win */
    ATTEMPT_ESCAPES,  /* a defence that leaves no forced win */
    ATTEMPT_UNPROVED, /* a defence after which the solver found none in its time */
    ATTEMPT_SHOWN,    /* no move was tried: the solution */
    ATTEMPT_RESULT_COUNT
};

extern const char *const GOAL_NAMES[GOAL_COUNT];
extern const char *const PUZZLE_KIND_NAMES[PUZZLE_KIND_COUNT];
extern const char *const ATTEMPT_RESULT_NAMES[ATTEMPT_RESULT_COUNT];
