/* Runs the network of weights.h. The grid keeps the patterns, which are its inputs, up to date from
 * move to move. All of it is in integers, so that every machine gets the same answers. */
#pragma once

#include "server/engine/five/grid.h"
#include "server/engine/five/nnue_kernels.h"

enum { NNUE_MAX_SCORE = 4000, POLICY_PER_LOGIT = 64 };

/* The weights, laid out for one rule and one width of board. It must start zeroed. Threads may
 * share one that is prepared. */
struct nnue {
    struct nnue_row rows[SIDE_COUNT][MAX_PATTERNS]; /* by the side to move */
    struct nnue_weight_pair hidden_pairs[INPUTS / 2 * UNITS];
    struct nnue_weight_pair deep_pairs[UNITS / 2 * UNITS];
    struct nnue_weight_pair query_pairs[UNITS / 2 * FEATURES];
    int32_t hidden_bias[SIDE_COUNT][UNITS];
    int32_t deep_bias[UNITS];
    int32_t query_bias[FEATURES];
    int16_t score_weights[2 * UNITS];
    int16_t near[RECENT_MOVES][2 * MAX_CELLS]; /* by the difference of two cells, plus MAX_CELLS */
    uint16_t places[MAX_CELLS];
    const struct nnue_kernels *kernels;
    enum rule rule;
    int stride;
};

/* One thread's working memory, which holds the position last evaluated. It must start zeroed. */
struct nnue_state {
    struct nnue_points points;
    int16_t hidden[UNITS];
    uint64_t key;
    int count;
    uint16_t places[MAX_CELLS]; /* that hold a message */
};

/* Takes no time if the rule and the width are as before. The weights must be the same each time. */
void nnue_prepare(struct nnue *nnue, const struct weights *weights, const struct grid *grid);

/* The score for the side to move. */
int nnue_evaluate(const struct nnue *nnue, struct nnue_state *state, struct grid *grid, int side);

/* The policy: only the differences between the scores of one position have a meaning. It is much
 * quicker if that position was the last to be evaluated. */
void nnue_score_moves(const struct nnue *nnue, struct nnue_state *state, struct grid *grid,
                      int side, const uint16_t *cells, int count, int32_t *scores);
