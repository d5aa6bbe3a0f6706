/* Starting after a crash, with the same open games and histories of different lengths. */
#include <signal.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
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
static struct testbed *make_history(int games)
{
    struct testbed *testbed = testbed_open(&FIVELINE);
    struct pairs open = pairs_start(testbed, OPEN_GAMES);
    pairs_move(&open, OPEN_GAME_MOVES - open.items->ply);
    struct pairs passing = pairs_seat(testbed, SHORT_HISTORY);
    struct setup setup = USUAL_SETUP;
    setup.stones = EARLIER_STONES;
    for (int played = 0; played < games; played += passing.count) {
        pairs_open(&passing, setup);
        pairs_join(&passing);
        pairs_move(&passing, PLAYED_MOVES);
        pairs_leave(&passing);
    }
    pairs_free(&open);
    pairs_free(&passing);
    return testbed;
}

static double cpu_to_start_ms(struct testbed *testbed)
{
    server_halt(&testbed->server, SIGKILL);
    fiveline_restart(&testbed->server);
    return (double)usage_cpu_ns(&testbed->server) / MS_NS;
}

bool bench_startup(void)
{
    struct testbed *young = make_history(SHORT_HISTORY);
    struct testbed *old = make_history(LONG_HISTORY);
    struct samples young_ms = {0};
    struct samples old_ms = {0};
    for (int i = 0; i < STARTS; i++) {
        samples_add(&young_ms, cpu_to_start_ms(young));
        samples_add(&old_ms, cpu_to_start_ms(old));
    }
    testbed_close(young);
    testbed_close(old);
    return report_ratio((struct figure){"CPU to start, with 20,000 finished games",
                                        samples_take_median(&old_ms), "ms"},
                        (struct figure){"with 200", samples_take_median(&young_ms), "ms"},
                        MOST_RATIO);
}
