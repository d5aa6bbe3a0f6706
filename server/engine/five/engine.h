/* The inside of an engine, for the files that make up five.h and for training. */
#pragma once

#include "server/engine/five/pvs.h"

struct five_engine {
    struct nnue nnue;
    struct pvs search;
    struct nnue_accumulator vct_accumulators[FIVE_LINE_MAX];
    const struct weights *weights;
    struct tt tt;
    struct tt fixed_tt; /* the same size everywhere, for answers that must repeat */
    void *block;        /* what to free, as the engine lies aligned within it */
};

/* Plays with other weights from now on, which must outlive their use, and forgets its searches. */
void five_engine_use_weights(struct five_engine *engine, const struct weights *weights);

/* Loads the board into the search's grid, prepares the network for it, and fills the accumulator.
 */
void five_engine_load(struct five_engine *engine, const struct board *board,
                      struct nnue_accumulator *accumulator);

/* As five_search() at level 10, but no deeper than so many plies. */
void five_search_to_depth(struct five_engine *engine, const struct board *board, int color,
                          int depth, struct five_choice *choice);
