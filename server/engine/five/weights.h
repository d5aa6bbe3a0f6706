/* The network that evaluates positions and scores moves, and its weights as one flat array.
 *
 * It looks at the relevant points, from the side to move. Each of a point's four lines has a row of
 * numbers, chosen by its pattern. The rows' message lanes add up to what the point tells its
 * neighbours. Along each line the point hears those within MESSAGE_REACH, and the row's gate lanes
 * say how much they matter there. That, plus the rows' feature lanes, gives the point's features.
 *
 * A hidden layer reads the sums of all features and messages, and the largest of each feature. A
 * deep layer reads that, and the two give the score. The hidden layer also gives a query. A move's
 * policy is the query times the features of its point, plus a term for lying near the last moves.
 */
#pragma once

#include "common/base/problem.h"
#include "server/engine/five/pattern.h"

#include <stddef.h>

/* The same shapes mean different things under different rules. */
enum role {
    ROLE_PLAIN,
    ROLE_EXACT,
    ROLE_BLOCKABLE,
    ROLE_EXACT_AND_BLOCKABLE,
    ROLE_WITH_FOULS,
    ROLE_AGAINST_FOULS,
    ROLE_COUNT
};

enum {
    FEATURES = 48,
    MESSAGES = 16, /* feature N hears message N % MESSAGES */
    MESSAGE_REACH = 3,
    MESSAGE_MAX = 5,

    /* The lanes of a row. Its features come first. */
    ROW_GATES = FEATURES,
    ROW_MESSAGES = ROW_GATES + FEATURES,
    ROW_LANES = ROW_MESSAGES + MESSAGES,
    ROW_PARTS = 7,

    /* The hidden layer's inputs. The sums of the features come first. */
    INPUT_MESSAGES = FEATURES,
    INPUT_PEAKS = INPUT_MESSAGES + MESSAGES,
    INPUTS = INPUT_PEAKS + FEATURES,
    SUM_DIVISOR = 8,
    PEAK_DIVISOR = 2,

    UNITS = 32,       /* in the hidden layer, and in the deep one */
    LEAK_DIVISOR = 8, /* for what is negative in a layer, so that no unit falls silent */
    RECENT_MOVES = 2,
    NEAR_REACH = 4,
    NEAR_KINDS = 32, /* room for every weights_near_kind() */
    SLANTS = 2,      /* straight and diagonal */

    WEIGHT_ONE = 512,
    WEIGHT_MAX = 2047,    /* in size; it keeps every sum within 32 bits */
    SCORE_PER_LOGIT = 200 /* the chance of winning is 1 / (1 + e^(-score / 200)) */
};

/* The tables of rows. A pattern's row is the sum of one part from each. */
enum {
    PARTS_PAIR = 0,                                               /* [own][enemy] */
    PARTS_OWN = PARTS_PAIR + SHAPE_PAIRS,                         /* [slant][own] */
    PARTS_ENEMY = PARTS_OWN + SLANTS * SHAPE_COUNT,               /* [slant][enemy] */
    PARTS_OWN_ROLE = PARTS_ENEMY + SLANTS * SHAPE_COUNT,          /* [role][own] */
    PARTS_ENEMY_ROLE = PARTS_OWN_ROLE + ROLE_COUNT * SHAPE_COUNT, /* [role][enemy] */
    PARTS_OWN_VIEW = PARTS_ENEMY_ROLE + ROLE_COUNT * SHAPE_COUNT,
    PARTS_ENEMY_VIEW = PARTS_OWN_VIEW + VIEW_COUNT,
    PART_COUNT = PARTS_ENEMY_VIEW + VIEW_COUNT,
};

/* Where each layer starts, after the parts. */
enum {
    WEIGHTS_HIDDEN = PART_COUNT * ROW_LANES,                 /* [input][unit] */
    WEIGHTS_HIDDEN_BIAS = WEIGHTS_HIDDEN + INPUTS * UNITS,   /* [role][unit] */
    WEIGHTS_DEEP = WEIGHTS_HIDDEN_BIAS + ROLE_COUNT * UNITS, /* [hidden unit][unit] */
    WEIGHTS_DEEP_BIAS = WEIGHTS_DEEP + UNITS * UNITS,        /* [unit] */
    WEIGHTS_SCORE = WEIGHTS_DEEP_BIAS + UNITS,               /* [hidden unit], then [deep unit] */
    WEIGHTS_QUERY = WEIGHTS_SCORE + 2 * UNITS,               /* [hidden unit][feature] */
    WEIGHTS_QUERY_BIAS = WEIGHTS_QUERY + UNITS * FEATURES,   /* [feature] */
    WEIGHTS_NEAR = WEIGHTS_QUERY_BIAS + FEATURES,            /* [moves ago][near kind] */
    WEIGHT_COUNT = WEIGHTS_NEAR + RECENT_MOVES * NEAR_KINDS,
};

struct weights {
    int16_t values[WEIGHT_COUNT];
};

/* A file of weights is "FLNNUE", the version, and the values. Each number takes two bytes, the
 * lower first. Raise the version with any change to the network. */
enum {
    WEIGHTS_VERSION = 1,
    WEIGHTS_HEADER_BYTES = 8,
    WEIGHTS_FILE_BYTES = WEIGHTS_HEADER_BYTES + 2 * WEIGHT_COUNT,
};

bool weights_decode(const uint8_t *bytes, size_t length, struct weights *weights,
                    struct problem *problem);
void weights_encode(const struct weights *weights, uint8_t bytes[WEIGHTS_FILE_BYTES]);

/* Those of weights.nnue, which is compiled in. */
void weights_load_built_in(struct weights *weights);

enum role weights_role(enum rule rule, int side);

/* Where the parts of the row for that pattern start, with that side to move. */
void weights_row_parts(const struct pattern_table *table, int pattern, enum rule rule, int side,
                       int parts[ROW_PARTS]);

/* How two points lie, by their distances along the axes. 0, which has no weight, if far apart. */
int weights_near_kind(int dx, int dy);
