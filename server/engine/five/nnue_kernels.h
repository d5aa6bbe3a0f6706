/* The network's inner loops. Every set of them gives exactly the same results. */
#pragma once

#include "server/engine/five/cells.h"
#include "server/engine/five/weights.h"

/* What stands for 1. A gate times a message, shifted by PRODUCT_SHIFT, is in a feature's units. */
enum {
    FEATURE_ONE = 256, /* also in the layers and the query */
    MESSAGE_ONE = 1024,
    GATE_ONE = 8192,
    PRODUCT_SHIFT = 15,
    MESSAGE_TO_FEATURE_SHIFT = 2,
};

/* Messages lie in places on a board of one size, with a margin to listen into. So the way to a
 * neighbour is a constant, which makes the loops much quicker. */
enum {
    PLACE_STRIDE = MAX_SIDE + MESSAGE_REACH,
    PLACE_MARGIN = MESSAGE_REACH * (PLACE_STRIDE + 1),
    PLACES = MAX_SIDE * PLACE_STRIDE + 2 * PLACE_MARGIN,
};

/* In the order of DIRECTIONS. */
static const int PLACE_STEPS[DIRECTION_COUNT] = {1, PLACE_STRIDE, PLACE_STRIDE + 1,
                                                 1 - PLACE_STRIDE};

static inline uint16_t nnue_place(struct point at)
{
    return (uint16_t)(PLACE_MARGIN + at.y * PLACE_STRIDE + at.x);
}

struct nnue_row {
    _Alignas(32) int16_t lanes[ROW_LANES];
};

/* What the points have made of a position. */
struct nnue_board {
    _Alignas(64) int16_t features[MAX_CELLS][FEATURES];
    int16_t messages[PLACES][MESSAGES]; /* 0 unless the cell is relevant */
};

struct nnue_point {
    uint16_t rows[POINT_ROWS];
    uint16_t place;
    uint16_t cell;
};

struct nnue_batch {
    const struct nnue_row *rows;
    const struct nnue_point *points;
    int count;
};

/* The weights that two neighbouring inputs give to one output. A layer has those of its first two
 * inputs for every output, then those of the next two. */
struct nnue_weight_pair {
    int16_t weights[2];
};

/* Sums over points stop at UINT16_MAX. Other sums of 16 bits wrap, which takes absurd weights. */
struct nnue_kernels {
    /* Writes the points' messages, and their sums in a feature's units. */
    void (*send)(const struct nnue_batch *batch, struct nnue_board *board, uint16_t sums[MESSAGES]);
    /* Writes the points' features, with their sums and their largest values. */
    void (*receive)(const struct nnue_batch *batch, struct nnue_board *board,
                    uint16_t sums[FEATURES], uint16_t peaks[FEATURES]);
    /* Each output is its bias plus the weighted inputs. They come in multiples of 16. */
    void (*multiply)(const struct nnue_weight_pair *pairs, const int32_t *bias,
                     const int16_t *inputs, int input_count, int32_t *outputs, int output_count);
    /* For each cell, the query times its features, which may wrap at 32 bits. */
    void (*match)(const struct nnue_board *board, const int16_t query[FEATURES],
                  const uint16_t *cells, int count, int32_t *scores);
};

extern const struct nnue_kernels NNUE_PORTABLE;

/* Each is NULL if this processor lacks the instructions. */
const struct nnue_kernels *nnue_avx2(void);
const struct nnue_kernels *nnue_neon(void);
