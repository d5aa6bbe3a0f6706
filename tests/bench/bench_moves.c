/* Many games at a human pace, with each move stored before it is shown. */
#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/table.h"
#include "tests/bench/usage.h"

enum {
    GAMES = 4000,
    MOVES_PER_SECOND = 4000,
    STRETCHES = 7,
    STRETCH_MOVES = 2 * MOVES_PER_SECOND, /* long enough to hold one of SQLite's checkpoints */
};

struct side {
    struct tables tables;
    struct samples cpu_us;
    struct samples delay_ms;
    struct samples per_second;
};

static struct side side_open(const struct dialect *dialect)
{
    return (struct side){.tables = tables_start(stage_open(dialect), GAMES)};
}

static void side_close(struct side *side)
{
    tables_free(&side->tables);
    stage_close(side->tables.stage);
}

static void play_stretch(struct side *side)
{
    const struct test_server *server = &side->tables.stage->server;
    int64_t cpu_before_ns = usage_cpu_ns(server);
    int64_t start_ns = usage_wall_ns();
    struct samples delays_ms = tables_play_paced(&side->tables, MOVES_PER_SECOND, STRETCH_MOVES);
    double seconds = (double)(usage_wall_ns() - start_ns) / SECOND_NS;
    double cpu_us = (double)(usage_cpu_ns(server) - cpu_before_ns) / US_NS;

    samples_add(&side->cpu_us, cpu_us / STRETCH_MOVES);
    samples_add(&side->delay_ms, samples_take_median(&delays_ms));
    samples_add(&side->per_second, STRETCH_MOVES / seconds);
}

static struct figure median(const char *label, struct samples *samples, const char *unit)
{
    return (struct figure){label, samples_take_median(samples), unit};
}

bool bench_moves(void)
{
    struct side ours = side_open(&FIVELINE);
    struct side redis = side_open(&REDIS);
    for (int i = 0; i < STRETCHES; i++) {
        play_stretch(&ours);
        play_stretch(&redis);
    }
    side_close(&ours);
    side_close(&redis);
    report_figure(median("fivelined, moves a second", &ours.per_second, ""));
    report_figure(median("Redis", &redis.per_second, ""));
    report_figure(median("fivelined, median time to reach both players", &ours.delay_ms, "ms"));
    report_figure(median("Redis", &redis.delay_ms, "ms"));
    return report_ratio(median("fivelined, CPU a move", &ours.cpu_us, "µs"),
                        median("Redis", &redis.cpu_us, "µs"), 1);
}
