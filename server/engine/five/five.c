#include "server/engine/five/five.h"

#include "server/engine/five/aligned.h"
#include "server/engine/five/engine.h"

#include <stdlib.h>

enum {
    MIN_TABLE_BYTES = 64 << 10,
    FIXED_TABLE_BYTES = 2 << 20,
    FOURS_NODES = 20000,
    FOURS_SHARES = 4, /* of the time, the search for a run of fours may take one */
    VARIED_STONES = 12,
    VARIETY = 20, /* the error of level 10 while there are fewer stones than that */
};

/* A level's error is in points of score. Adding 200 takes a chance of 50% to 73%. */
static const struct level {
    uint64_t nodes;
    int error;
} LEVELS[FIVE_LEVEL_MAX - FIVE_LEVEL_MIN] = {
    {40, 330},
    {205, 215},
    {700, 125},
    {2600, 50},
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
    weights_load_built_in(&engine->weights);
    tt_init(&engine->tt, table_bytes > MIN_TABLE_BYTES ? table_bytes : MIN_TABLE_BYTES);
    tt_init(&engine->fixed_tt, FIXED_TABLE_BYTES);
    return engine;
}

void five_engine_free(struct five_engine *engine)
{
    if (!engine)
        return;
    parallel_end(&engine->helpers);
    tt_free(&engine->tt);
    tt_free(&engine->fixed_tt);
    free(engine->block);
}

void five_engine_load(struct five_engine *engine, const struct board *board, int color)
{
    engine->search.root_side = color - BLACK;
    grid_load(&engine->search.grid, board);
    nnue_prepare(&engine->nnue, &engine->weights, &engine->search.grid);
}

/* The search skips moves, and so may miss a long run of fours. NULL if there is none. */
static const struct five_line *find_fours(struct five_engine *engine,
                                          struct five_solution *solution)
{
    struct limits share = limits_share(&engine->search.limits, FOURS_SHARES, FOURS_NODES);
    five_engine_solve(engine, &engine->fixed_tt, FIVE_FOURS_ONLY, &share, solution);
    return solution->verdict == FIVE_WIN ? &solution->line : NULL;
}

static bool is_weakened(int level)
{
    return level >= FIVE_LEVEL_MIN && level < FIVE_LEVEL_MAX;
}

void five_engine_search(struct five_engine *engine, const struct board *board, int color,
                        const struct five_limits *limits, struct pvs_request request,
                        struct five_analysis *analysis)
{
    struct pvs *pvs = &engine->search;
    pvs->limits = limits_start(0, limits->ms, limits->stop);
    pvs->limits.saves_time = limits->saves_time;
    five_engine_load(engine, board, color);
    struct five_solution solution;
    request.win = find_fours(engine, &solution);
    request.nodes = limits->nodes;
    request.depth = limits->depth;
    if (is_weakened(limits->level)) {
        pvs->tt = &engine->fixed_tt; /* which the solver has left clear */
        pvs_choose(pvs, &request, analysis);
    } else {
        pvs->tt = &engine->tt;
        if (!request.win)
            tt_speed_up(pvs->tt, limits->ms);
        tt_new_search(pvs->tt);
        parallel_choose(&engine->helpers, limits->helpers, pvs, board, &request, analysis);
    }
}

void five_search(struct five_engine *engine, const struct board *board, int color,
                 const struct five_limits *limits, struct five_choice *choice)
{
    struct five_limits own = *limits;
    struct pvs_request request = {
        .lines = 1, .is_to_play = own.level != FIVE_LEVEL_JUDGE, .seed = own.seed};
    if (is_weakened(own.level)) {
        const struct level *level = &LEVELS[own.level - FIVE_LEVEL_MIN];
        if (own.nodes == 0 || own.nodes > level->nodes)
            own.nodes = level->nodes;
        request.error = level->error;
    } else if (request.is_to_play && board->stones < VARIED_STONES) {
        request.error = VARIETY;
    }
    struct five_analysis analysis;
    five_engine_search(engine, board, color, &own, request, &analysis);
    const struct five_variation *best = &analysis.variations[0];
    *choice = (struct five_choice){best->line.moves[0], best->score,    best->chance,
                                   best->line,          analysis.depth, analysis.nodes};
}

void five_analyse(struct five_engine *engine, const struct board *board, int color,
                  const struct five_limits *limits, int lines, five_report *report, void *context,
                  struct five_analysis *analysis)
{
    struct five_limits own = *limits;
    own.level = FIVE_LEVEL_JUDGE;
    struct pvs_request request = {.lines = lines, .report = report, .context = context};
    five_engine_search(engine, board, color, &own, request, analysis);
}
