/* Runs the network of weights.h. The grid keeps the patterns, which are its inputs, up to date from
 * move to move. All of it is in integers, so that every machine gets the same answers. */
#pragma once

#include "server/engine/five/grid.h"
#include "server/engine/five/nnue_kernels.h"

enum {
    NNUE_MAX_SCORE = 4000,
    POLICY_PER_LOGIT = 64,

    /* A doubt is how far a search is expected to differ from the score, in steps up to this. */
    NNUE_MAX_DOUBT = 31,
    DOUBT_STEPS_TO_DOUBLE = 4,
    USUAL_DOUBT_STEPS = 20,
};

struct nnue_head {
    _Alignas(64) struct nnue_weight_pair hidden_pairs[INPUTS / 2 * UNITS];
    struct nnue_weight_pair deep_pairs[UNITS / 2 * UNITS];
    struct nnue_weight_pair query_pairs[UNITS / 2 * FEATURES];
    int32_t hidden_bias[UNITS];
    int32_t deep_bias[UNITS];
    int32_t query_bias[FEATURES];
    int16_t score_weights[2 * UNITS];
    int16_t doubt_weights[2 * UNITS];
};

/* The weights, laid out for one rule and one width of board. It must start zeroed. Threads may
 * share one that is prepared. */
struct nnue {
    struct nnue_row rows[SIDE_COUNT][ROW_COUNT]; /* by the side to move */
    struct nnue_head heads[SIDE_COUNT][TENSION_COUNT];
    int16_t near[RECENT_MOVES][2 * MAX_CELLS]; /* by the difference of two cells, plus MAX_CELLS */
    uint16_t places[MAX_CELLS];
    const struct nnue_kernels *kernels;
    enum rule rule;
    int stride;
};

/* One thread's working memory, which holds the position last evaluated. It must start zeroed. */
struct nnue_state {
    struct nnue_board board;
    const struct nnue_head *head;
    int16_t units[2 * UNITS]; /* the hidden ones, then the deep ones */
    int doubt;
    uint64_t key;
    int count;
    struct nnue_point points[MAX_POINTS]; /* the relevant ones, the sharp first */
};

/* In points of score. */
static inline int nnue_doubt_size(int doubt)
{
    return (DOUBT_STEPS_TO_DOUBLE + doubt % DOUBT_STEPS_TO_DOUBLE) << doubt / DOUBT_STEPS_TO_DOUBLE;
}

static inline int16_t nnue_within(int value, int most)
{
    value = value < most ? value : most;
    return (int16_t)(value > -most ? value : -most);
}

/* Takes no time if the rule and the width are as before. The weights must be the same each time. */
void nnue_prepare(struct nnue *nnue, const struct weights *weights, const struct grid *grid);

/* The score for the side to move. It leaves the doubt in the state. */
int nnue_evaluate(const struct nnue *nnue, struct nnue_state *state, struct grid *grid, int side);

/* The policy, as the stones alone give it: only the differences between the scores of one position
 * have a meaning. It is much quicker if that position was the last to be evaluated. */
void nnue_score_moves(const struct nnue *nnue, struct nnue_state *state, struct grid *grid,
                      int side, const uint16_t *cells, int count, int32_t *scores);

/* Completes those scores with the term for lying near the last moves. */
void nnue_add_nearness(const struct nnue *nnue, const struct grid *grid, const uint16_t *cells,
                       int count, int32_t *scores);
