/* The inside of an engine, for the files that make up five.h and for training. */
#pragma once

#include "server/engine/five/parallel.h"

struct five_engine {
    struct nnue nnue;
    struct pvs search;
    struct weights weights; /* the built-in ones, unless replaced before the first search */
    struct tt tt;
    struct tt fixed_tt; /* the same size everywhere, for answers that must repeat */
    struct helpers helpers;
    void *block; /* what to free, as the engine lies aligned within it */
};

/* Loads the position into the search's grid, and prepares the network for it. */
void five_engine_load(struct five_engine *engine, const struct board *board, int color);

/* What five_search() and five_analyse() share. It fills in the request's nodes, depth and win. */
void five_engine_search(struct five_engine *engine, const struct board *board, int color,
                        const struct five_limits *limits, struct pvs_request request,
                        struct five_analysis *analysis);

/* As five_solve(), on the position that is loaded. It leaves the table clear. */
void five_engine_solve(struct five_engine *engine, struct tt *tt, enum five_threats threats,
                       struct limits *limits, struct five_solution *solution);
