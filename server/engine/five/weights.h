/* The learned numbers behind the evaluation and the policys, as one flat array.
 *
 * Seen from one side, each direction of an empty point has a row of LANES numbers, chosen by its
 * pattern. The point's features are the positive parts of the sum of its four rows. Summed over
 * the board, less those of the empty board, they make that side's accumulator. A hidden layer reads
 * both accumulators, the mover's first. A deep layer reads that, and the two give the score. The
 * hidden layer also gives a query: a move's score is the query times the features of its point,
 * plus a term for lying near the last moves. */
#pragma once

#include "server/engine/five/pattern.h"

/* The same shapes mean different things under different rules. */
enum role {
    ROLE_FREESTYLE,
    ROLE_STANDARD,
    ROLE_CARO,
    ROLE_RENJU_BLACK,
    ROLE_RENJU_WHITE,
    ROLE_COUNT
};

enum {
    LANES = 48,
    ACCUMULATOR_LANES = SIDE_COUNT * LANES,
    UNITS = 32,              /* in the hidden layer, and in the deep one */
    ACCUMULATOR_DIVISOR = 8, /* brings a accumulator to the size of the other inputs */
    LEAK_DIVISOR = 8,        /* for what is negative in a layer, so that no unit falls silent */
    RECENT_MOVES = 2,
    NEAR_REACH = 4,
    NEAR_KINDS = (NEAR_REACH + 1) * (NEAR_REACH + 1),
    SLANTS = 2, /* straight and diagonal */
    ROW_PARTS = 6,

    WEIGHT_ONE = 512,
    WEIGHT_MAX = 2047,    /* in size; it keeps every sum within 32 bits */
    SCORE_PER_LOGIT = 200 /* the chance of winning is 1 / (1 + e^(-score / 200)) */
};

/* Where each table starts. A row is the sum of one part from each of the first six. */
enum {
    WEIGHTS_PAIR = 0,                                                   /* [own][enemy][lane] */
    WEIGHTS_OWN = WEIGHTS_PAIR + SHAPE_PAIRS * LANES,                   /* [slant][own][lane] */
    WEIGHTS_ENEMY = WEIGHTS_OWN + SLANTS * SHAPE_COUNT * LANES,         /* [slant][enemy][lane] */
    WEIGHTS_ROLE = WEIGHTS_ENEMY + SLANTS * SHAPE_COUNT * LANES,        /* [role][own][lane] */
    WEIGHTS_OWN_VIEW = WEIGHTS_ROLE + ROLE_COUNT * SHAPE_COUNT * LANES, /* [view][lane] */
    WEIGHTS_ENEMY_VIEW = WEIGHTS_OWN_VIEW + VIEW_COUNT * LANES,         /* [view][lane] */
    WEIGHTS_HIDDEN = WEIGHTS_ENEMY_VIEW + VIEW_COUNT * LANES,         /* [accumulator lane][unit] */
    WEIGHTS_HIDDEN_BIAS = WEIGHTS_HIDDEN + ACCUMULATOR_LANES * UNITS, /* [role][unit] */
    WEIGHTS_DEEP = WEIGHTS_HIDDEN_BIAS + ROLE_COUNT * UNITS,          /* [hidden unit][unit] */
    WEIGHTS_DEEP_BIAS = WEIGHTS_DEEP + UNITS * UNITS,                 /* [unit] */
    WEIGHTS_SCORE = WEIGHTS_DEEP_BIAS + UNITS,                        /* [unit], of both layers */
    WEIGHTS_QUERY = WEIGHTS_SCORE + UNITS,                            /* [hidden unit][lane] */
    WEIGHTS_QUERY_BIAS = WEIGHTS_QUERY + UNITS * LANES,               /* [lane] */
    WEIGHTS_NEAR = WEIGHTS_QUERY_BIAS + LANES,                        /* [moves ago][near kind] */
    WEIGHT_COUNT = WEIGHTS_NEAR + RECENT_MOVES * NEAR_KINDS,
};

struct weights {
    int16_t values[WEIGHT_COUNT];
};

extern const struct weights WEIGHTS_BUILT_IN;

enum role weights_role(enum rule rule, int side);

/* Where the parts of a side's row for that pattern start. */
void weights_row_parts(const struct pattern_table *table, int pattern, enum rule rule, int side,
                       int parts[ROW_PARTS]);

/* How two points lie, by their distances along the axes. 0, which has no weight, if far apart. */
int weights_near_kind(int dx, int dy);
