/* The memory that a connection holds while it does nothing. */
#include <stdlib.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/stage.h"
#include "tests/bench/usage.h"

/* Redis trims a client's buffers after two idle seconds. */
enum { IDLE_SECONDS = 4, MOST_KB = 2 };

static double resident_kb_each(const struct dialect *dialect)
{
    struct stage *stage = stage_open(dialect);
    int64_t before_kb = usage_resident_kb(&stage->server);
    free(stage_admit(stage, MOST_CLIENTS));
    crowd_read_until(&stage->crowd, usage_wall_ns() + (int64_t)IDLE_SECONDS * SECOND_NS);
    int64_t added_kb = usage_resident_kb(&stage->server) - before_kb;
    stage_close(stage);
    return (double)added_kb / MOST_CLIENTS;
}

bool bench_idle(void)
{
    struct figure ours = {"fivelined, resident memory each", resident_kb_each(&FIVELINE), "KB"};
    struct figure redis = {"Redis", resident_kb_each(&REDIS_PUBSUB), "KB"};
    bool is_met = report_target(ours, MOST_KB);
    report_figure(redis);
    report_figure((struct figure){"ratio", ours.value / redis.value, ""});
    return is_met;
}
