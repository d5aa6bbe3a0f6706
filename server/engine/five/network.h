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
    int16_t lanes[LANES];
};

/* The weights that two neighbouring inputs give to each output. */
struct network_links {
    int16_t lanes[LANES][2];
};

struct network;

/* The inner loops. Every set of them gives exactly the same results. */
struct network_kernels {
    /* Adds the change in features that a move made. */
    void (*follow)(const struct network *network, const struct grid_move *move,
                   const struct network_pool *before, struct network_pool *after);
    /* Both give values that a layer can take as input. */
    void (*hide)(const struct network *network, const struct network_pool *pool, int side,
                 struct network_layer *hidden);
    void (*ask)(const struct network *network, const struct network_layer *hidden,
                struct network_layer *query);
    /* For each cell, the query times the side's features there. */
    void (*match)(const struct network *network, const struct grid *grid, int side,
                  const struct network_layer *query, const uint16_t *cells, int count,
                  int32_t *scores);
};

/* The weights, laid out for one rule and one width of board. It must start zeroed. */
struct network {
    _Alignas(64) int16_t rows[SHAPE_PAIRS][POOL_LANES];
    struct network_links hidden_links[POOL_LANES / 2];
    struct network_links query_links[LANES / 2];
    int32_t hidden_bias[SIDE_COUNT][LANES];
    int32_t query_bias[LANES];
    int16_t near[RECENT_MOVES][2 * MAX_CELLS]; /* by the difference of two cells, plus MAX_CELLS */
    const struct network_kernels *kernels;
    const struct weights *weights; /* NULL makes the next network_prepare() start afresh */
    enum rule rule;
    int stride;
};

enum { NETWORK_MAX_INPUT = 8191, NETWORK_MAX_QUERY = 2047 };

extern const struct network_kernels NETWORK_PORTABLE;

/* NULL if this processor lacks the instructions. */
const struct network_kernels *network_avx2(void);

/* Takes no time if nothing has changed. The weights must outlive their use. */
void network_prepare(struct network *network, const struct weights *weights,
                     const struct grid *grid);

/* Loads the board into the grid, prepares the network for it, and fills the pool. */
void network_load(struct network *network, const struct weights *weights, struct grid *grid,
                  const struct board *board, struct network_pool *pool);

/* The score for the side to move. Leaves in *hidden what network_score_moves() needs. */
int network_evaluate(const struct network *network, const struct network_pool *pool, int side,
                     struct network_layer *hidden);

/* Only the differences between the scores of one position have a meaning. */
void network_score_moves(const struct network *network, const struct grid *grid, int side,
                         const struct network_layer *hidden, const uint16_t *cells, int count,
                         int32_t *scores);
