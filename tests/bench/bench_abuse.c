/* One address does its worst under the default limits, while two players at another play on. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "tests/bench/abuser.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/past_games.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"
#include "tests/support/test.h"

enum { MB = 1024 * 1024, HOUR_SECONDS = 3600 };
enum { USUAL_SECONDS = 60, MOST_SECONDS = 150, QUIET_SECONDS = 3, MOVES_PER_SECOND = 50 };
enum { CAP_MB = 600, PRIVATE_GAMES = 100000 };
enum { MOST_MEMORY_MB = 256, MOST_DELAY_RATIO = 3, MOST_DISK_MB = 100 };

#define CREATE_FULL "CREATE size=100 moves=$M"
#define JOIN "JOIN $L guest=friend"

static const struct abuse ABUSES[] = {
    {"leaving games to the AIs", 256,
     .loop = {"CREATE sit=no", "ADDAI $L level=10", "ADDAI $L level=10", "LEAVE $L"}},
    {"the same, with quick AIs on 100x100", 256,
     .loop = {"CREATE sit=no size=100 k=100", "ADDAI $L level=1", "ADDAI $L level=1", "LEAVE $L"}},
    {"opening full 100x100 games", 256, .loop = {CREATE_FULL, JOIN}},
    {"RESUME with 20 of those, and not reading", 3, 20, {CREATE_FULL, JOIN}, {"RESUME $T"}, true},
    {"RESUME with 20 of those, again and again", 3, 20, {CREATE_FULL, JOIN}, .loop = {"RESUME $T"}},
    {"HISTORY behind 100,000 private games", 256, .loop = {"HISTORY hermit"}},
    {"resigning and rematching a full game",
     16,
     1,
     {CREATE_FULL, JOIN},
     .loop = {"RESIGN $L seat=1", "ASK $L rematch"}},
    {"moving and undoing", 256, 1, {"CREATE", JOIN}, .loop = {"MOVE $L h8", "ASK $L undo"}},
};

static struct test_server start_with_defaults(void)
{
    struct test_server server =
        server_start(ARGV("limits.commands_per_second=200", "ai.pace_ms=400"));
    rlim_t cap = (rlim_t)CAP_MB * MB;
    assert_int_equal(prlimit(server.process.pid, RLIMIT_AS, &(struct rlimit){cap, cap}, NULL), 0);
    return server;
}

/* A second at a time, since slow answers make the moves fewer. */
static void play(struct pairs *bystanders, int seconds, struct samples *delays_ms)
{
    for (int64_t end_ns = usage_wall_ns() + (int64_t)seconds * SECOND_NS;
         usage_wall_ns() < end_ns;) {
        struct samples more = pairs_play_paced(bystanders, MOVES_PER_SECOND, MOVES_PER_SECOND);
        for (int i = 0; i < more.count; i++)
            samples_add(delays_ms, more.values[i]);
        samples_free(&more);
    }
}

static double database_mb(const struct test_server *server)
{
    return (double)past_games_database_bytes(server) / MB;
}

static bool withstand(const struct abuse *abuse, struct pairs *bystanders, int seconds)
{
    const struct test_server *server = &bystanders->testbed->server;
    struct samples quiet_ms = {0};
    struct samples abused_ms = {0};
    play(bystanders, QUIET_SECONDS, &quiet_ms);

    int half = seconds / 2;
    double start_mb = database_mb(server);
    int64_t start_cpu_ns = usage_cpu_ns(server);
    struct abuser *abuser = abuser_start(abuse, server->port);
    play(bystanders, half, &abused_ms);
    double middle_mb = database_mb(server);
    play(bystanders, half, &abused_ms);
    double steady_mb = database_mb(server) - middle_mb;
    double cpu_seconds = (double)(usage_cpu_ns(server) - start_cpu_ns) / SECOND_NS;
    struct abuse_counts counts = abuser_stop(abuser);

    printf("  %s: %" PRId64 " commands, %" PRId64 " past a limit, %.1f s of CPU\n", abuse->name,
           counts.commands, counts.limited, cpu_seconds);
    double peak_mb = (double)usage_peak_resident_kb(server) / 1024;
    double hour_mb = middle_mb - start_mb + steady_mb * (HOUR_SECONDS - half) / half;
    double ratio = samples_take_median(&abused_ms) / samples_take_median(&quiet_ms);
    bool is_met = report_target((struct figure){"  peak memory", peak_mb, "MB"}, MOST_MEMORY_MB);
    is_met &= report_target((struct figure){"  disk in an hour", hour_mb, "MB"}, MOST_DISK_MB);
    is_met &= report_target((struct figure){"  a bystander's median move, to quiet", ratio, ""},
                            MOST_DELAY_RATIO);
    return is_met;
}

bool bench_abuse(void)
{
    int seconds = USUAL_SECONDS;
    const char *wanted = getenv("ABUSE_SECONDS");
    if (wanted && !number_parse_int(wanted, 2, MOST_SECONDS, &seconds))
        fail_because("ABUSE_SECONDS is from 2 to %d", MOST_SECONDS);
    struct backend backend = FIVELINE;
    backend.start = start_with_defaults;
    bool all_met = true;
    for (int i = 0; i < COUNT_OF(ABUSES); i++) {
        struct testbed *testbed = testbed_open(&backend);
        struct pairs bystanders = pairs_seat(testbed, 1);
        past_games_add(&testbed->server, PRIVATE_GAMES);
        pairs_open(&bystanders, (struct setup){"freestyle", 100, 0});
        pairs_join(&bystanders);
        all_met &= withstand(&ABUSES[i], &bystanders, seconds);
        pairs_free(&bystanders);
        testbed_close(testbed);
    }
    return all_met;
}
