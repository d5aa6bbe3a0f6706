/* The efficiently updatable network (NNUE) of weights.h, which evaluates positions and scores
 * moves. All of it is in integers, so that every machine gets the same answers. */
#pragma once

#include "server/engine/five/grid.h"
#include "server/engine/five/weights.h"

enum {
    NNUE_MAX_SCORE = 4000,
    POLICY_PER_LOGIT = 64,
    FEATURE_ONE = 256, /* the scale of rows, accumulators, the hidden layer and the query */
    POLICY_SHIFT = 10,
};

/* Black's lanes, then white's. It follows the grid from move to move. */
struct nnue_accumulator {
    int32_t lanes[ACCUMULATOR_LANES];
};

struct nnue_layer {
    int16_t units[UNITS];
};

struct nnue_query {
    int16_t lanes[LANES];
};

/* The weights that two neighbouring inputs give to one output. A layer has those of its first two
 * inputs for every output, then those of the next two. */
struct nnue_weight_pair {
    int16_t weights[2];
};

struct nnue;

/* The inner loops. Every set of them gives exactly the same results. */
struct nnue_kernels {
    /* Adds the change in features that a move made. */
    void (*update)(const struct nnue *nnue, const struct grid_move *move,
                   const struct nnue_accumulator *before, struct nnue_accumulator *after);
    /* Fills the hidden layer, and returns the score's logit times FEATURE_ONE and WEIGHT_ONE. */
    int32_t (*evaluate)(const struct nnue *nnue, const struct nnue_accumulator *accumulator,
                        int side, struct nnue_layer *hidden);
    void (*make_query)(const struct nnue *nnue, const struct nnue_layer *hidden,
                       struct nnue_query *query);
    /* For each cell, the query times the side's features there. */
    void (*score_moves)(const struct nnue *nnue, const struct grid *grid, int side,
                        const struct nnue_query *query, const uint16_t *cells, int count,
                        int32_t *scores);
};

/* The weights, laid out for one rule and one width of board. It must start zeroed. Threads
 * may share one that is prepared. */
struct nnue {
    _Alignas(64) int16_t rows[MAX_PATTERNS][ACCUMULATOR_LANES];
    struct nnue_weight_pair hidden_links[ACCUMULATOR_LANES / 2 * UNITS];
    struct nnue_weight_pair deep_links[UNITS / 2 * UNITS];
    struct nnue_weight_pair query_links[UNITS / 2 * LANES];
    int32_t hidden_bias[SIDE_COUNT][UNITS];
    int32_t deep_bias[UNITS];
    int32_t query_bias[LANES];
    int16_t near[RECENT_MOVES][2 * MAX_CELLS]; /* by the difference of two cells, plus MAX_CELLS */
    const struct nnue_kernels *kernels;
    const struct weights *weights; /* NULL makes the next nnue_prepare() start afresh */
    enum rule rule;
    int stride;
};

enum { NNUE_MAX_INPUT = 8191, NNUE_MAX_QUERY = 1535 };

extern const struct nnue_kernels NNUE_PORTABLE;

/* NULL if this processor lacks the instructions. */
const struct nnue_kernels *nnue_avx2(void);

/* Takes no time if nothing has changed. The weights must outlive their use. */
void nnue_prepare(struct nnue *nnue, const struct weights *weights, const struct grid *grid);

/* Puts the board's stones on the grid, which must be clear, and fills the accumulator. */
void nnue_load(const struct nnue *nnue, struct grid *grid, const struct board *board,
               struct nnue_accumulator *accumulator);

/* The score for the side to move. Leaves in *hidden what nnue_score_moves() needs. */
int nnue_evaluate(const struct nnue *nnue, const struct nnue_accumulator *accumulator, int side,
                  struct nnue_layer *hidden);

/* Only the differences between the scores of one position have a meaning. */
void nnue_score_moves(const struct nnue *nnue, const struct grid *grid, int side,
                      const struct nnue_layer *hidden, const uint16_t *cells, int count,
                      int32_t *scores);
