#include "server/engine/five/five.h"

#include "server/engine/five/aligned.h"
#include "server/engine/five/engine.h"
#include "server/engine/five/parallel.h"

#include <stdlib.h>

enum { MIN_TABLE_BYTES = 64 << 10, FIXED_TABLE_BYTES = 2 << 20 };

/* A level's error is in points of score. Adding 200 takes a chance of 50% to 73%. */
static const struct level {
    uint64_t nodes;
    int error;
} LEVELS[FIVE_LEVEL_MAX - FIVE_LEVEL_MIN] = {
    {380, 330},
    {1300, 215},
    {4800, 125},
    {24000, 50},
};

bool five_supports(const struct rules *rules)
{
    return rules->k == DEFAULT_K && rules->players == SIDE_COUNT;
}

struct five_engine *five_engine_new(size_t table_bytes)
{
    void *block;
    struct five_engine *engine = aligned_new(sizeof *engine, &block);
    engine->block = block;
    engine->search.nnue = &engine->nnue;
    engine->weights = &WEIGHTS_BUILT_IN;
    tt_init(&engine->tt, table_bytes > MIN_TABLE_BYTES ? table_bytes : MIN_TABLE_BYTES);
    tt_init(&engine->fixed_tt, FIXED_TABLE_BYTES);
    return engine;
}

void five_engine_free(struct five_engine *engine)
{
    if (!engine)
        return;
    tt_free(&engine->tt);
    tt_free(&engine->fixed_tt);
    free(engine->block);
}

void five_engine_use_weights(struct five_engine *engine, const struct weights *weights)
{
    engine->weights = weights;
    engine->nnue.weights = NULL;
    tt_clear(&engine->tt);
}

void five_engine_load(struct five_engine *engine, const struct board *board,
                      struct nnue_accumulator *accumulator)
{
    struct grid *grid = &engine->search.grid;
    grid_clear(grid, &board->rules);
    nnue_prepare(&engine->nnue, engine->weights, grid);
    nnue_load(&engine->nnue, grid, board, accumulator);
}

static void start(struct five_engine *engine, const struct board *board, int color,
                  const struct five_limits *limits)
{
    struct pvs *pvs = &engine->search;
    pvs->limits = limits_start(limits->nodes, limits->ms, limits->stop);
    five_engine_load(engine, board, &pvs->frames[0].accumulator);
    pvs->root_side = color - BLACK;
    pvs->tt = &engine->tt;
}

void five_search(struct five_engine *engine, const struct board *board, int color,
                 const struct five_limits *limits, struct five_choice *choice)
{
    start(engine, board, color, limits);
    struct pvs_request request = {.nodes = limits->nodes, .seed = limits->seed};
    if (limits->level >= FIVE_LEVEL_MIN && limits->level < FIVE_LEVEL_MAX) {
        const struct level *level = &LEVELS[limits->level - FIVE_LEVEL_MIN];
        if (request.nodes == 0 || request.nodes > level->nodes)
            request.nodes = level->nodes;
        request.error = level->error;
        engine->search.tt = &engine->fixed_tt;
        tt_clear(&engine->fixed_tt);
        pvs_choose(&engine->search, &request, choice);
    } else {
        tt_new_search(&engine->tt);
        parallel_choose(&engine->search, board, &request, limits->helpers, choice);
    }
}

void five_search_to_depth(struct five_engine *engine, const struct board *board, int color,
                          int depth, struct five_choice *choice)
{
    start(engine, board, color, &(struct five_limits){0});
    tt_new_search(&engine->tt);
    pvs_choose(&engine->search, &(struct pvs_request){.depth = depth}, choice);
}
