/* One game with many spectators: what a move costs, and what it does to other games. */
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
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

struct big_game {
    struct testbed *testbed;
    struct pairs game;
    struct bench_client **spectators;
    atomic_bool is_over;
};

static void show_move(struct big_game *big_game)
{
    struct pair *pair = big_game->game.items;
    pair->ply++;
    big_game->testbed->backend->move(pair);
    for (int i = 0; i < SPECTATORS; i++)
        pair_expect_move(pair, big_game->spectators[i]);
    testbed_wait_for(big_game->spectators, SPECTATORS);
    bench_client_wait(pair->black);
    bench_client_wait(pair->white);
}

static void show_open(struct big_game *big_game, const struct backend *backend)
{
    big_game->testbed = testbed_open(backend);
    big_game->game = pairs_start(big_game->testbed, 1);
    big_game->spectators = testbed_admit(big_game->testbed, SPECTATORS);
    struct pair *pair = big_game->game.items;
    /* The number of spectators is broadcast too, and must not be counted as part of a move. */
    if (backend == &FIVELINE)
        bench_client_expect(pair->black, 1, "WATCHERS %d count=%d ", pair->lobby, SPECTATORS);
    for (int i = 0; i < SPECTATORS; i++)
        backend->watch(pair, big_game->spectators[i]);
    testbed_wait_for(big_game->spectators, SPECTATORS);
    bench_client_wait(pair->black);
    show_move(big_game);
}

static void show_close(struct big_game *big_game)
{
    free(big_game->spectators);
    pairs_free(&big_game->game);
    testbed_close(big_game->testbed);
}

static double cpu_per_move_ns(struct big_game *big_game)
{
    int64_t before_ns = usage_cpu_ns(&big_game->testbed->server);
    for (int i = 0; i < TIMED_MOVES; i++)
        show_move(big_game);
    return (double)(usage_cpu_ns(&big_game->testbed->server) - before_ns) / TIMED_MOVES;
}

static double cpu_per_spectator_us(const struct backend *backend)
{
    struct big_game big_game = {0};
    show_open(&big_game, backend);
    double cpu_us = cpu_per_move_ns(&big_game) / SPECTATORS / US_NS;
    show_close(&big_game);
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
    struct big_game *big_game = argument;
    while (!big_game->is_over && big_game->game.items->ply < MOST_SHOWN_MOVES)
        show_move(big_game);
    return NULL;
}

/* The small games have a thread of their own, so that no time spent reading for the spectators is
 * taken for the server's. */
static double slow_move_beside_ms(struct big_game *big_game, struct pairs *small)
{
    struct client_set players = client_set_open();
    for (int i = 0; i < small->count; i++) {
        bench_client_change_set(small->items[i].black, &players);
        bench_client_change_set(small->items[i].white, &players);
    }
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, keep_showing, big_game), 0);
    struct samples delays_ms = pairs_play_paced(small, SMALL_MOVES_PER_SECOND, SMALL_MOVES);
    big_game->is_over = true;
    pthread_join(thread, NULL);
    if (big_game->game.items->ply == MOST_SHOWN_MOVES)
        fail_because("the watched game ended before the small ones");
    client_set_close(&players);
    return samples_take_percentile(&delays_ms, SLOW_PERCENTILE);
}

static void start_ai_game(struct testbed *testbed)
{
    struct bench_client **creator = testbed_admit(testbed, 1);
    bench_client_send(*creator, "CREATE sit=no moves=h8,h9,j10,g7\n");
    bench_client_expect(*creator, 1, "OK");
    int lobby = number_of(bench_client_wait(*creator), "lobby");
    bench_client_send(*creator, "ADDAI %d level=10\nADDAI %d level=10\n", lobby, lobby);
    bench_client_expect(*creator, 2, "OK");
    bench_client_wait(*creator);
    free(creator);
}

static double measure_ours_beside_ms(void)
{
    struct big_game big_game = {0};
    show_open(&big_game, &FIVELINE);
    struct pairs small = pairs_start(big_game.testbed, SMALL_GAMES);
    int threads = (int)sysconf(_SC_NPROCESSORS_ONLN);
    for (int i = 0; i < 2 * threads; i++)
        start_ai_game(big_game.testbed);
    double slow_ms = slow_move_beside_ms(&big_game, &small);
    if (fiveline_metric(fiveline_read_metrics_port(&big_game.testbed->server), "ai_jobs") < threads)
        fail_because("the AI's threads were not all busy");
    pairs_free(&small);
    show_close(&big_game);
    return slow_ms;
}

static void measure_redis_beside(struct samples *fan_out_ms, struct samples *slow_ms)
{
    struct big_game big_game = {0};
    show_open(&big_game, &REDIS_PUBSUB);
    samples_add(fan_out_ms, cpu_per_move_ns(&big_game) / MS_NS);
    struct pairs small = pairs_start(big_game.testbed, SMALL_GAMES);
    samples_add(slow_ms, slow_move_beside_ms(&big_game, &small));
    pairs_free(&small);
    show_close(&big_game);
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
