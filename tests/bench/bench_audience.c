/* One game with a large audience: what a move costs, and what it does to other games. */
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/table.h"
#include "tests/bench/usage.h"
#include "tests/support/test.h"

enum {
    SPECTATORS = MOST_CLIENTS,
    ROUNDS = 3, /* the two sides take turns, each time on a new server */
    TIMED_MOVES = 10,
    MOST_SHOWN_MOVES = 170, /* what the board has room for */
    SMALL_GAMES = 100,
    SMALL_MOVES_PER_SECOND = 400,
    SMALL_MOVES = 600,
    SLOW_PERCENTILE = 99,
};

static const double MOST_CPU_RATIO = 1.1;
static const double MOST_DELAY_RATIO = 0.25;

struct show {
    struct stage *stage;
    struct tables game;
    struct client **spectators;
    atomic_bool is_over;
};

static void show_move(struct show *show)
{
    struct table *table = show->game.items;
    table->ply++;
    show->stage->dialect->move(table);
    for (int i = 0; i < SPECTATORS; i++)
        table_expect_move(table, show->spectators[i]);
    stage_wait_for(show->spectators, SPECTATORS);
    client_wait(table->host);
    client_wait(table->guest);
}

static void show_open(struct show *show, const struct dialect *dialect)
{
    show->stage = stage_open(dialect);
    show->game = tables_start(show->stage, 1);
    show->spectators = stage_admit(show->stage, SPECTATORS);
    struct table *table = show->game.items;
    /* The audience's size is broadcast too, and must not be counted as part of a move. */
    if (dialect == &FIVELINE)
        client_expect(table->host, 1, "WATCHERS %d count=%d ", table->lobby, SPECTATORS);
    for (int i = 0; i < SPECTATORS; i++)
        dialect->watch(table, show->spectators[i]);
    stage_wait_for(show->spectators, SPECTATORS);
    client_wait(table->host);
    show_move(show);
}

static void show_close(struct show *show)
{
    free(show->spectators);
    tables_free(&show->game);
    stage_close(show->stage);
}

static double cpu_per_move_ns(struct show *show)
{
    int64_t before_ns = usage_cpu_ns(&show->stage->server);
    for (int i = 0; i < TIMED_MOVES; i++)
        show_move(show);
    return (double)(usage_cpu_ns(&show->stage->server) - before_ns) / TIMED_MOVES;
}

static double cpu_per_spectator_us(const struct dialect *dialect)
{
    struct show show = {0};
    show_open(&show, dialect);
    double cpu_us = cpu_per_move_ns(&show) / SPECTATORS / US_NS;
    show_close(&show);
    return cpu_us;
}

bool bench_fan_out(void)
{
    struct samples ours = {0};
    struct samples redis = {0};
    for (int round = 0; round < ROUNDS; round++) {
        samples_add(&ours, cpu_per_spectator_us(&FIVELINE));
        samples_add(&redis, cpu_per_spectator_us(&REDIS_PUBSUB));
    }
    return report_ratio(
        (struct figure){"fivelined, CPU a move a spectator", samples_take_median(&ours), "µs"},
        (struct figure){"Redis", samples_take_median(&redis), "µs"}, MOST_CPU_RATIO);
}

static void *keep_showing(void *argument)
{
    struct show *show = argument;
    while (!show->is_over && show->game.items->ply < MOST_SHOWN_MOVES)
        show_move(show);
    return NULL;
}

/* The small games have a thread of their own, so that no time spent reading for the audience is
 * taken for the server's. */
static double slow_move_beside_ms(struct show *show, struct tables *small)
{
    struct crowd players = crowd_open();
    for (int i = 0; i < small->count; i++) {
        client_change_crowd(small->items[i].host, &players);
        client_change_crowd(small->items[i].guest, &players);
    }
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, keep_showing, show), 0);
    struct samples delays_ms = tables_play_paced(small, SMALL_MOVES_PER_SECOND, SMALL_MOVES);
    show->is_over = true;
    pthread_join(thread, NULL);
    if (show->game.items->ply == MOST_SHOWN_MOVES)
        fail_because("the audience's game ended before the small ones");
    crowd_close(&players);
    return samples_take_percentile(&delays_ms, SLOW_PERCENTILE);
}

static void start_ai_game(struct stage *stage)
{
    struct client **creator = stage_admit(stage, 1);
    client_send(*creator, "CREATE sit=no moves=h8,h9,j10,g7\n");
    client_expect(*creator, 1, "OK");
    int lobby = number_of(client_wait(*creator), "lobby");
    client_send(*creator, "ADDAI %d level=10\nADDAI %d level=10\n", lobby, lobby);
    client_expect(*creator, 2, "OK");
    client_wait(*creator);
    free(creator);
}

static double measure_ours_beside_ms(void)
{
    struct show show = {0};
    show_open(&show, &FIVELINE);
    struct tables small = tables_start(show.stage, SMALL_GAMES);
    int workers = (int)sysconf(_SC_NPROCESSORS_ONLN);
    for (int i = 0; i < 2 * workers; i++)
        start_ai_game(show.stage);
    double slow_ms = slow_move_beside_ms(&show, &small);
    if (fiveline_metric(fiveline_read_metrics_port(&show.stage->server), "ai_jobs") < workers)
        fail_because("the AI's workers were not all busy");
    tables_free(&small);
    show_close(&show);
    return slow_ms;
}

static void measure_redis_beside(struct samples *fan_out_ms, struct samples *slow_ms)
{
    struct show show = {0};
    show_open(&show, &REDIS_PUBSUB);
    samples_add(fan_out_ms, cpu_per_move_ns(&show) / MS_NS);
    struct tables small = tables_start(show.stage, SMALL_GAMES);
    samples_add(slow_ms, slow_move_beside_ms(&show, &small));
    tables_free(&small);
    show_close(&show);
}

bool bench_beside(void)
{
    struct samples ours = {0};
    struct samples redis = {0};
    struct samples fan_out = {0};
    for (int round = 0; round < ROUNDS; round++) {
        samples_add(&ours, measure_ours_beside_ms());
        measure_redis_beside(&fan_out, &redis);
    }
    report_figure(
        (struct figure){"Redis, 99th-percentile move", samples_take_median(&redis), "ms"});
    return report_ratio(
        (struct figure){"fivelined, 99th-percentile move", samples_take_median(&ours), "ms"},
        (struct figure){"Redis, CPU for one fan-out", samples_take_median(&fan_out), "ms"},
        MOST_DELAY_RATIO);
}
