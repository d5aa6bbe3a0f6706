/* A page of someone else's history, behind which lie private games that it must not show. */
#include "tests/bench/benchmarks.h"
#include "tests/bench/past_games.h"
#include "tests/bench/report.h"
#include "tests/bench/samples.h"
#include "tests/bench/usage.h"
#include "tests/support/test.h"

enum { FEW_GAMES = 10000, SAMPLES = 15, PAGES = 50 };

static const double MOST_RATIO = 1.5;

struct side {
    struct test_server server;
    struct peer asker;
    struct samples cpu_us;
};

static struct side side_open(int private_games)
{
    struct side side = {.server = server_start(NULL)};
    side.asker = peer_enter(side.server.port, "asker");
    past_games_add(&side.server, private_games);
    return side;
}

static void take_sample(struct side *side)
{
    int64_t before_ns = usage_cpu_ns(&side->server);
    for (int i = 0; i < PAGES; i++)
        assert_contains(peer_must(&side->asker, "HISTORY hermit"), "OK next=");
    samples_add(&side->cpu_us, (double)(usage_cpu_ns(&side->server) - before_ns) / PAGES / US_NS);
}

static struct figure side_close(struct side *side, const char *label)
{
    peer_close(&side->asker);
    server_stop(&side->server);
    return (struct figure){label, samples_take_median(&side->cpu_us), "µs"};
}

bool bench_history(void)
{
    struct side few = side_open(FEW_GAMES);
    struct side many = side_open(10 * FEW_GAMES);
    for (int i = 0; i < SAMPLES; i++) {
        take_sample(&few);
        take_sample(&many);
    }
    return report_ratio(side_close(&many, "CPU a page, with 100,000 private games"),
                        side_close(&few, "with 10,000"), MOST_RATIO);
}
