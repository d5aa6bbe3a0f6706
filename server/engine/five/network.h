/* Evaluates positions and scores moves with the network that weights.h describes. All of it is in
 * integers, so that every machine gets the same answers. */
#pragma once

#include "server/engine/five/grid.h"
#include "server/engine/five/weights.h"

enum {
    NETWORK_MAX_SCORE = 4000,
    MOVE_SCORE_PER_LOGIT = 64,
    FEATURE_ONE = 256, /* the scale of rows, pools, the hidden layer and the query */
    MOVE_SCORE_SHIFT = 10,
};

/* Black's lanes, then white's. It follows the grid from move to move. */
struct network_pool {
    int32_t lanes[POOL_LANES];
};

struct network_layer {
    int16_t units[UNITS];
};

struct network_query {
    int16_t lanes[LANES];
};

/* The weights that two neighbouring inputs give to one output. A layer has those of its first two
 * inputs for every output, then those of the next two. */
struct network_link {
    int16_t weights[2];
};

struct network;

/* The inner loops. Every set of them gives exactly the same results. */
struct network_kernels {
    /* Adds the change in features that a move made. */
    void (*follow)(const struct network *network, const struct grid_move *move,
                   const struct network_pool *before, struct network_pool *after);
    /* Fills the hidden layer, and returns the score's logit times FEATURE_ONE and WEIGHT_ONE. */
    int32_t (*judge)(const struct network *network, const struct network_pool *pool, int side,
                     struct network_layer *hidden);
    void (*ask)(const struct network *network, const struct network_layer *hidden,
                struct network_query *query);
    /* For each cell, the query times the side's features there. */
    void (*match)(const struct network *network, const struct grid *grid, int side,
                  const struct network_query *query, const uint16_t *cells, int count,
                  int32_t *scores);
};

/* The weights, laid out for one rule and one width of board. It must start zeroed. Threads
 * may share one that is prepared. */
struct network {
    _Alignas(64) int16_t rows[MAX_PATTERNS][POOL_LANES];
    struct network_link hidden_links[POOL_LANES / 2 * UNITS];
    struct network_link deep_links[UNITS / 2 * UNITS];
    struct network_link query_links[UNITS / 2 * LANES];
    int32_t hidden_bias[SIDE_COUNT][UNITS];
    int32_t deep_bias[UNITS];
    int32_t query_bias[LANES];
    int16_t near[RECENT_MOVES][2 * MAX_CELLS]; /* by the difference of two cells, plus MAX_CELLS */
    const struct network_kernels *kernels;
    const struct weights *weights; /* NULL makes the next network_prepare() start afresh */
    enum rule rule;
    int stride;
};

enum { NETWORK_MAX_INPUT = 8191, NETWORK_MAX_QUERY = 1535 };

extern const struct network_kernels NETWORK_PORTABLE;

/* NULL if this processor lacks the instructions. */
const struct network_kernels *network_avx2(void);

/* Takes no time if nothing has changed. The weights must outlive their use. */
void network_prepare(struct network *network, const struct weights *weights,
                     const struct grid *grid);

/* Puts the board's stones on the grid, which must be clear, and fills the pool. */
void network_load(const struct network *network, struct grid *grid, const struct board *board,
                  struct network_pool *pool);

/* The score for the side to move. Leaves in *hidden what network_score_moves() needs. */
int network_evaluate(const struct network *network, const struct network_pool *pool, int side,
                     struct network_layer *hidden);

/* Only the differences between the scores of one position have a meaning. */
void network_score_moves(const struct network *network, const struct grid *grid, int side,
                         const struct network_layer *hidden, const uint16_t *cells, int count,
                         int32_t *scores);
