/* The network that evaluates positions and scores moves, and its weights as one flat array.
 *
 * It looks at the relevant points, from the side to move. A point has six rows of numbers: one for
 * the pattern of each line, and one for each side's combination. The rows' message lanes add up to
 * what the point tells its neighbours. Along each line the point hears those within MESSAGE_REACH,
 * and that row's gate lanes say how much they matter there. That, plus the rows' feature lanes,
 * gives the point's features.
 *
 * The head is chosen by the rule and the tension. Its hidden layer reads the sum of all messages,
 * and the sum and the largest of the sharp points' features. A deep layer reads that, and the two
 * give the score and the doubt. The hidden layer also gives a query. A move's policy is the query
 * times the features of its point, plus a term for lying near the last moves.
 */
#pragma once

#include "common/base/problem.h"
#include "server/engine/five/threat.h"

#include <stddef.h>
#include <string.h>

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

    /* The lanes of a row. Its features come first. A combination has no use for gates. */
    ROW_MESSAGES = FEATURES,
    ROW_GATES = ROW_MESSAGES + MESSAGES,
    ROW_LANES = ROW_GATES + FEATURES,

    /* The numbers of the rows. The patterns come first. */
    ROWS_COMBINATION = MAX_PATTERNS, /* [side][combination] */
    ROW_COUNT = ROWS_COMBINATION + SIDE_COUNT * COMBINATION_COUNT,
    POINT_ROWS = DIRECTION_COUNT + SIDE_COUNT,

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
    WEIGHT_MAX = 2047,     /* in size; it keeps every sum within 32 bits */
    SCORE_PER_LOGIT = 200, /* the chance of winning is 1 / (1 + e^(-score / 200)) */
    USUAL_DOUBT = 128,     /* a search is expected to differ from the score by this * 2^output */
};

/* The tables of the parts that add up to a row. */
enum {
    PARTS_PAIR = 0,                                               /* [own][enemy] */
    PARTS_OWN = PARTS_PAIR + SHAPE_PAIRS,                         /* [slant][own] */
    PARTS_ENEMY = PARTS_OWN + SLANTS * SHAPE_COUNT,               /* [slant][enemy] */
    PARTS_OWN_ROLE = PARTS_ENEMY + SLANTS * SHAPE_COUNT,          /* [role][own] */
    PARTS_ENEMY_ROLE = PARTS_OWN_ROLE + ROLE_COUNT * SHAPE_COUNT, /* [role][enemy] */
    PARTS_OWN_VIEW = PARTS_ENEMY_ROLE + ROLE_COUNT * SHAPE_COUNT,
    PARTS_ENEMY_VIEW = PARTS_OWN_VIEW + VIEW_COUNT,
    PARTS_COMBINATION = PARTS_ENEMY_VIEW + VIEW_COUNT, /* [own, then enemy][combination] */
    PARTS_WITH_FOULS = PARTS_COMBINATION + SIDE_COUNT * COMBINATION_COUNT, /* the same */
    PART_COUNT = PARTS_WITH_FOULS + SIDE_COUNT * COMBINATION_COUNT,
};

/* Where each layer starts within a head. */
enum {
    HEAD_HIDDEN = 0,                                 /* [input][unit] */
    HEAD_HIDDEN_BIAS = HEAD_HIDDEN + INPUTS * UNITS, /* [unit] */
    HEAD_DEEP = HEAD_HIDDEN_BIAS + UNITS,            /* [hidden unit][unit] */
    HEAD_DEEP_BIAS = HEAD_DEEP + UNITS * UNITS,      /* [unit] */
    HEAD_SCORE = HEAD_DEEP_BIAS + UNITS,             /* [hidden unit], then [deep unit] */
    HEAD_DOUBT = HEAD_SCORE + 2 * UNITS,             /* the same */
    HEAD_QUERY = HEAD_DOUBT + 2 * UNITS,             /* [hidden unit][feature] */
    HEAD_QUERY_BIAS = HEAD_QUERY + UNITS * FEATURES, /* [feature] */
    HEAD_WEIGHTS = HEAD_QUERY_BIAS + FEATURES,
};

/* The parts that add up to a head. The first is in every one. */
enum {
    HEADS_ROLE = 1,
    HEADS_DANGER = HEADS_ROLE + ROLE_COUNT,
    HEADS_MEANS = HEADS_DANGER + DANGER_COUNT,
    HEAD_PART_COUNT = HEADS_MEANS + MEANS_COUNT,
};

/* The parts of rows come first. */
enum {
    WEIGHTS_HEADS = PART_COUNT * ROW_LANES,
    WEIGHTS_NEAR = WEIGHTS_HEADS + HEAD_PART_COUNT * HEAD_WEIGHTS, /* [moves ago][near kind] */
    WEIGHT_COUNT = WEIGHTS_NEAR + RECENT_MOVES * NEAR_KINDS,
};

struct weights {
    int16_t values[WEIGHT_COUNT];
};

/* Where the weights start that add up to a row or a head. */
struct parts {
    int count;
    int starts[7];
};

/* A file of weights is "FLNNUE", the version, and the values. Each number takes two bytes, the
 * lower first. Raise the version with any change to the network. */
enum {
    WEIGHTS_VERSION = 2,
    WEIGHTS_HEADER_BYTES = 8,
    WEIGHTS_FILE_BYTES = WEIGHTS_HEADER_BYTES + 2 * WEIGHT_COUNT,
};

bool weights_decode(const uint8_t *bytes, size_t length, struct weights *weights,
                    struct problem *problem);
void weights_encode(const struct weights *weights, uint8_t bytes[WEIGHTS_FILE_BYTES]);

/* Those of weights.nnue, which is compiled in. */
void weights_load_built_in(struct weights *weights);

/* Both are for that side to move. */
struct parts weights_row_parts(const struct pattern_table *table, int row, enum rule rule,
                               int side);
struct parts weights_head_parts(int tension, enum rule rule, int side);

/* The numbers of an empty cell's rows. */
static inline void weights_rows_of(const struct grid *grid, int cell, uint16_t rows[POINT_ROWS])
{
    const struct grid_crossing *crossing = &grid->crossings[cell];
    memcpy(rows, crossing->patterns.along, sizeof crossing->patterns.along);
    for (int side = 0; side < SIDE_COUNT; side++)
        rows[DIRECTION_COUNT + side] =
            (uint16_t)(ROWS_COMBINATION + side * COMBINATION_COUNT +
                       tally_combination(&grid->tally_table, crossing->tally, side));
}

/* How two points lie, by their distances along the axes. 0, which has no weight, if far apart. */
int weights_near_kind(int dx, int dy);
