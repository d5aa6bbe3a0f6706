/* The cost of a seek on two servers that run side by side, one with ten times the waiting lobbies.
 * Half of those are of one kind, and the rest are each of a kind of their own. */
#include <stdlib.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/samples.h"
#include "tests/bench/testbed.h"
#include "tests/bench/usage.h"

enum { FEW = 1000, MANY = 10000, HOSTS = 250, BATCH = 50, SAMPLES = 15, USUAL_SECONDS = 600 };

static const double MOST_RATIO = 1.5;

enum outcome { SITS, OPENS, OUTCOME_COUNT };

struct world {
    struct testbed *testbed;
    struct bench_client **hosts;
    struct bench_client **seekers;
    int last_seconds; /* on a clock that no other lobby has */
    struct samples cpu_us[OUTCOME_COUNT];
};

static void ask_all(struct world *world, struct bench_client **clients, int count, const char *verb,
                    bool is_usual)
{
    for (int i = 0; i < count; i++) {
        bench_client_send(clients[i], "%s clock=%ds+0\n", verb,
                          is_usual ? USUAL_SECONDS : ++world->last_seconds);
        bench_client_expect(clients[i], 1, "OK");
    }
    testbed_wait_for(clients, count);
}

static struct world world_open(int lobbies)
{
    struct world world = {testbed_open(&FIVELINE), .last_seconds = USUAL_SECONDS};
    world.hosts = testbed_admit(world.testbed, HOSTS);
    world.seekers = testbed_admit(world.testbed, BATCH);
    for (int round = 0; round < lobbies / HOSTS; round++)
        ask_all(&world, world.hosts, HOSTS, "CREATE", round % 2);
    return world;
}

static void leave_lobbies(struct world *world)
{
    for (int i = 0; i < BATCH; i++) {
        struct bench_client *seeker = world->seekers[i];
        bench_client_send(seeker, "LEAVE %d\n", number_of(seeker->line.bytes, "lobby"));
        bench_client_expect(seeker, 1, "OK");
    }
    testbed_wait_for(world->seekers, BATCH);
}

static void take_sample(struct world *world, enum outcome outcome)
{
    int64_t before_ns = usage_cpu_ns(&world->testbed->server);
    ask_all(world, world->seekers, BATCH, "SEEK", outcome == SITS);
    int64_t used_ns = usage_cpu_ns(&world->testbed->server) - before_ns;
    samples_add(&world->cpu_us[outcome], (double)used_ns / BATCH / US_NS);
    leave_lobbies(world);
    if (outcome == SITS)
        ask_all(world, world->hosts, BATCH, "CREATE", true);
}

static void world_close(struct world *world)
{
    for (int i = 0; i < OUTCOME_COUNT; i++)
        samples_free(&world->cpu_us[i]);
    free(world->hosts);
    free(world->seekers);
    testbed_close(world->testbed);
}

bool bench_seek(void)
{
    static const char *const LABELS[OUTCOME_COUNT] = {"a seek that sits, among 10,000 lobbies",
                                                      "a seek that opens one, among 10,000"};
    struct world small = world_open(FEW);
    struct world large = world_open(MANY);
    bool all_met = true;
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        for (int i = 0; i < SAMPLES; i++) {
            take_sample(&small, outcome);
            take_sample(&large, outcome);
        }
        all_met &= report_ratio(
            (struct figure){LABELS[outcome], samples_take_median(&large.cpu_us[outcome]), "µs"},
            (struct figure){"among 1,000", samples_take_median(&small.cpu_us[outcome]), "µs"},
            MOST_RATIO);
    }
    world_close(&small);
    world_close(&large);
    return all_met;
}
