/* Churn in equal stretches, with a count of what the server holds after each. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/churn.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"

enum {
    STRETCHES = 10,
    WARM_STRETCHES = 3, /* in which SQLite's cache fills */
    WAVES = 10,
    VISITS_AT_ONCE = 100,
    VISITS = WAVES * VISITS_AT_ONCE,
};

static const double MOST_MEMORY_RATIO = 1.05;

static int count_leftovers(const struct churn *churn, struct resources resources)
{
    return resources.descriptors - churn->descriptors_at_start + resources.connections +
           resources.players + resources.lobbies + resources.ai_games + resources.ai_jobs +
           resources.store_backlog;
}

bool bench_soak(void)
{
    struct churn churn = churn_open();
    int64_t warm_kb = 0;
    int64_t last_kb = 0;
    int leftovers = 0;
    printf("  connections    games  descriptors  resident KB\n");
    for (int stretch = 1; stretch <= STRETCHES && leftovers == 0; stretch++) {
        for (int i = 0; i < WAVES; i++)
            churn_run(&churn, VISITS_AT_ONCE);
        struct resources resources = churn_resources(&churn);
        leftovers = count_leftovers(&churn, resources);
        last_kb = usage_resident_kb(&churn.testbed->server);
        if (stretch <= WARM_STRETCHES)
            warm_kb = last_kb;
        printf("  %11d %8d %12d %12" PRId64 "\n", stretch * VISITS * CONNECTIONS_PER_ROUND,
               stretch * VISITS * GAMES_PER_ROUND, resources.descriptors, last_kb);
    }
    churn_close(&churn);
    struct figure growth = {"memory at the end, to memory once warm",
                            (double)last_kb / (double)warm_kb, ""};
    bool is_flat = report_target(growth, MOST_MEMORY_RATIO);
    return report_target((struct figure){"descriptors, players and lobbies left", leftovers, ""},
                         0) &&
           is_flat;
}
