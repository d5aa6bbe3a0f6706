/* Starting after a crash, with the same open games and histories of different lengths. */
#include <signal.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/table.h"
#include "tests/bench/usage.h"

enum {
    OPEN_GAMES = 200,
    SHORT_HISTORY = 200,
    LONG_HISTORY = 100 * SHORT_HISTORY,
    EARLIER_STONES = 30,
    PLAYED_MOVES = 4,
    OPEN_GAME_MOVES = 20,
    STARTS = 9,
};

static const double MOST_RATIO = 1.5;

/* The open games are the oldest, so the finished ones have all come and gone around them. */
static struct stage *make_history(int games)
{
    struct stage *stage = stage_open(&FIVELINE);
    struct tables open = tables_start(stage, OPEN_GAMES);
    tables_move(&open, OPEN_GAME_MOVES - open.items->ply);
    struct tables passing = tables_seat(stage, SHORT_HISTORY);
    struct setup setup = USUAL_SETUP;
    setup.stones = EARLIER_STONES;
    for (int played = 0; played < games; played += passing.count) {
        tables_open(&passing, setup);
        tables_join(&passing);
        tables_move(&passing, PLAYED_MOVES);
        tables_leave(&passing);
    }
    tables_free(&open);
    tables_free(&passing);
    return stage;
}

static double cpu_to_start_ms(struct stage *stage)
{
    server_halt(&stage->server, SIGKILL);
    fiveline_restart(&stage->server);
    return (double)usage_cpu_ns(&stage->server) / MS_NS;
}

bool bench_startup(void)
{
    struct stage *young = make_history(SHORT_HISTORY);
    struct stage *old = make_history(LONG_HISTORY);
    struct samples young_ms = {0};
    struct samples old_ms = {0};
    for (int i = 0; i < STARTS; i++) {
        samples_add(&young_ms, cpu_to_start_ms(young));
        samples_add(&old_ms, cpu_to_start_ms(old));
    }
    stage_close(young);
    stage_close(old);
    return report_ratio((struct figure){"CPU to start, with 20,000 finished games",
                                        samples_take_median(&old_ms), "ms"},
                        (struct figure){"with 200", samples_take_median(&young_ms), "ms"},
                        MOST_RATIO);
}
