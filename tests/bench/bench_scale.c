/* The cost of one request on two servers that run side by side, one with ten times as much of
 * something. Moves and joins go in batches: one at a time, the sync would hide everything else. */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"

enum {
    SAMPLES = 15,
    BATCH = 50,
    TIMED_MOVES = 6,
    TIMED_PAGES = 20,
    FILLING_PAIRS = 250,
    STORED_STONES = 30,
    REGULAR_GAMES = HISTORY_PAGE + 1,
    /* Each sample stores a batch of games, so the small server ends with a thousand. */
    FEW_STORED = 1000 - SAMPLES * BATCH,
};

static const double MOST_RATIO = 1.5;

enum request { MOVE, JOIN, LIST, HISTORY, REQUEST_COUNT };

static const char *const REQUEST_NAMES[REQUEST_COUNT] = {"move", "join", "list page",
                                                         "history page"};

struct size {
    int lobbies;
    int connections;
    int stored_games;
    struct setup setup;
};

static const struct comparison {
    const char *name;
    enum request last_request;
    struct size small;
    struct size large;
} COMPARISONS[] = {
    {"lobbies",
     LIST,
     {1000, 1000, 0, {"freestyle", 15, 0}},
     {10000, 1000, 0, {"freestyle", 15, 0}}},
    {"connections",
     LIST,
     {250, 1000, 0, {"freestyle", 15, 0}},
     {250, 10000, 0, {"freestyle", 15, 0}}},
    {"stored games",
     HISTORY,
     {250, 1000, FEW_STORED, {"freestyle", 15, 0}},
     {250, 1000, 10000, {"freestyle", 15, 0}}},
    {"stones", MOVE, {0, 0, 0, {"freestyle", 100, 92}}, {0, 0, 0, {"freestyle", 100, 1000}}},
    {"Renju stones", MOVE, {0, 0, 0, {"renju", 15, 8}}, {0, 0, 0, {"renju", 15, 160}}},
};

struct world {
    struct testbed *testbed;
    struct setup setup;
    struct pairs regular; /* one pair, with more than a page of history */
    struct pairs batch;
    struct samples cpu_us[REQUEST_COUNT];
};

static void store_games(struct pairs *pairs, int count)
{
    struct setup setup = USUAL_SETUP;
    setup.stones = STORED_STONES;
    for (int stored = 0; stored < count; stored += pairs->count) {
        pairs_open(pairs, setup);
        pairs_join(pairs);
        pairs_leave(pairs);
    }
}

static void fill(struct testbed *testbed, struct size size)
{
    if (size.connections == 0)
        return;
    struct pairs pairs = pairs_seat(testbed, FILLING_PAIRS);
    store_games(&pairs, size.stored_games);
    for (int opened = 0; opened < size.lobbies; opened += pairs.count) {
        pairs_open(&pairs, USUAL_SETUP);
        pairs_join(&pairs);
    }
    free(testbed_admit(testbed, size.connections - 2 * (FILLING_PAIRS + BATCH + 1)));
    pairs_free(&pairs);
}

static struct world world_open(const struct backend *backend, struct size size)
{
    struct world world = {.testbed = testbed_open(backend), .setup = size.setup};
    world.regular = pairs_seat(world.testbed, 1);
    store_games(&world.regular, REGULAR_GAMES);
    fill(world.testbed, size);
    world.batch = pairs_seat(world.testbed, BATCH);
    return world;
}

static void world_close(struct world *world)
{
    for (int i = 0; i < REQUEST_COUNT; i++)
        samples_free(&world->cpu_us[i]);
    pairs_free(&world->regular);
    pairs_free(&world->batch);
    testbed_close(world->testbed);
}

/* Returns how many requests were made. */
static int make_requests(struct world *world, enum request request)
{
    if (request == JOIN) {
        pairs_join(&world->batch);
        return BATCH;
    }
    if (request == MOVE) {
        pairs_move(&world->batch, TIMED_MOVES);
        return BATCH * TIMED_MOVES;
    }
    const struct pair *regular = world->regular.items;
    for (int i = 0; i < TIMED_PAGES; i++) {
        if (request == LIST)
            world->testbed->backend->list(regular->black);
        else
            world->testbed->backend->history(regular);
        bench_client_wait(regular->black);
    }
    return TIMED_PAGES;
}

static void time_requests(struct world *world, enum request request)
{
    int64_t before_ns = usage_cpu_ns(&world->testbed->server);
    int count = make_requests(world, request);
    int64_t used_ns = usage_cpu_ns(&world->testbed->server) - before_ns;
    samples_add(&world->cpu_us[request], (double)used_ns / count / US_NS);
}

static void take_sample(struct world *world, enum request last_request)
{
    pairs_open(&world->batch, world->setup);
    time_requests(world, JOIN);
    pairs_move(&world->batch, 2); /* after which the clocks run */
    time_requests(world, MOVE);
    for (enum request request = LIST; request <= last_request; request++)
        time_requests(world, request);
    pairs_leave(&world->batch);
}

struct growth {
    double small_us;
    double large_us;
};

static void compare(const struct backend *backend, const struct comparison *comparison,
                    struct growth growths[REQUEST_COUNT])
{
    struct world small = world_open(backend, comparison->small);
    struct world large = world_open(backend, comparison->large);
    for (int i = 0; i < SAMPLES; i++) {
        take_sample(&small, comparison->last_request);
        take_sample(&large, comparison->last_request);
    }
    for (enum request request = 0; request <= comparison->last_request; request++)
        growths[request] = (struct growth){samples_take_median(&small.cpu_us[request]),
                                           samples_take_median(&large.cpu_us[request])};
    world_close(&small);
    world_close(&large);
}

static bool report_growth(enum request request, struct growth ours, struct growth redis)
{
    char label[80];
    snprintf(label, sizeof label, "  %-12s %5.0f to %3.0f µs (Redis %3.0f to %3.0f, %.2f)",
             REQUEST_NAMES[request], ours.small_us, ours.large_us, redis.small_us, redis.large_us,
             redis.large_us / redis.small_us);
    return report_target((struct figure){label, ours.large_us / ours.small_us, ""}, MOST_RATIO);
}

bool bench_scale(void)
{
    bool all_met = true;
    for (int i = 0; i < COUNT_OF(COMPARISONS); i++) {
        const struct comparison *comparison = &COMPARISONS[i];
        struct growth ours[REQUEST_COUNT];
        struct growth redis[REQUEST_COUNT];
        compare(&FIVELINE, comparison, ours);
        compare(&REDIS, comparison, redis);
        printf("  ten times the %s\n", comparison->name);
        for (enum request request = 0; request <= comparison->last_request; request++)
            all_met &= report_growth(request, ours[request], redis[request]);
    }
    return all_met;
}
