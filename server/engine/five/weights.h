/* The learned numbers behind the evaluation and the move scores, as one flat array.
 *
 * Seen from one side, each direction of an empty point has a row of LANES numbers, chosen by the
 * two sides' shapes there. The point's features are the positive parts of the sum of its four
 * rows. Summed over the board, less those of the empty board, they make that side's pool. One
 * hidden layer reads both pools, the mover's first, and gives the score and a query. A move's
 * score is the query times the features of its point, plus a term for lying near the last moves. */
#pragma once

#include "server/engine/five/shape.h"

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
    POOL_LANES = SIDE_COUNT * LANES,
    POOL_DIVISOR = 8, /* brings a pool to the size of the other inputs */
    LEAK_DIVISOR = 8, /* for what is negative in the hidden layer, so that no unit falls silent */
    RECENT_MOVES = 2,
    NEAR_REACH = 4,
    NEAR_KINDS = (NEAR_REACH + 1) * (NEAR_REACH + 1),
    ROW_PARTS = 4,

    WEIGHT_ONE = 512,
    WEIGHT_MAX = 2047,    /* in size; it keeps every sum within 32 bits */
    SCORE_PER_LOGIT = 200 /* the chance of winning is 1 / (1 + e^(-score / 200)) */
};

/* Where each table starts. A row is the sum of one part from each of the first four. */
enum {
    WEIGHTS_PAIR = 0,                                                 /* [own][enemy][lane] */
    WEIGHTS_OWN = WEIGHTS_PAIR + SHAPE_PAIRS * LANES,                 /* [own][lane] */
    WEIGHTS_ENEMY = WEIGHTS_OWN + SHAPE_COUNT * LANES,                /* [enemy][lane] */
    WEIGHTS_ROLE = WEIGHTS_ENEMY + SHAPE_COUNT * LANES,               /* [role][own][lane] */
    WEIGHTS_HIDDEN = WEIGHTS_ROLE + ROLE_COUNT * SHAPE_COUNT * LANES, /* [pool lane][lane] */
    WEIGHTS_HIDDEN_BIAS = WEIGHTS_HIDDEN + POOL_LANES * LANES,        /* [role][lane] */
    WEIGHTS_SCORE = WEIGHTS_HIDDEN_BIAS + ROLE_COUNT * LANES,         /* [hidden lane] */
    WEIGHTS_QUERY = WEIGHTS_SCORE + LANES,                            /* [hidden lane][lane] */
    WEIGHTS_QUERY_BIAS = WEIGHTS_QUERY + LANES * LANES,               /* [lane] */
    WEIGHTS_NEAR = WEIGHTS_QUERY_BIAS + LANES,                        /* [moves ago][near kind] */
    WEIGHT_COUNT = WEIGHTS_NEAR + RECENT_MOVES * NEAR_KINDS,
};

struct weights {
    int16_t values[WEIGHT_COUNT];
};

extern const struct weights WEIGHTS_BUILT_IN;

enum role weights_role(enum rule rule, int side);

/* Where the parts of a side's row for that pair of shapes start. */
void weights_row_parts(enum role role, int side, int pair, int parts[ROW_PARTS]);

/* How two points lie, by their distances along the axes. 0, which has no weight, if far apart. */
int weights_near_kind(int dx, int dy);
