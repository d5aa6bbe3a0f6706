#include "server/engine/five/effort.h"

#include <time.h>

enum { NODES_BETWEEN_CHECKS = 128, US_PER_MS = 1000, NS_PER_US = 1000, US_PER_S = 1000000 };

static int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * US_PER_S + now.tv_nsec / NS_PER_US;
}

void effort_start(struct effort *effort, const struct five_limits *limits)
{
    *effort = (struct effort){
        .start_us = now_us(),
        .limit_us = limits->ms < INT64_MAX / US_PER_MS ? limits->ms * US_PER_MS : 0,
        .stop = limits->stop,
    };
    effort_limit_nodes(effort, limits->nodes);
}

int64_t effort_elapsed_us(const struct effort *effort)
{
    return now_us() - effort->start_us;
}

void effort_limit_nodes(struct effort *effort, uint64_t nodes)
{
    effort->node_limit = nodes ? nodes : UINT64_MAX;
    effort->is_spent = false;
    effort_check(effort);
}

void effort_check(struct effort *effort)
{
    if (effort->nodes >= effort->node_limit ||
        (effort->stop && atomic_load_explicit(effort->stop, memory_order_relaxed)) ||
        (effort->limit_us && effort_elapsed_us(effort) >= effort->limit_us))
        effort->is_spent = true;
    effort->next_check = effort->nodes + NODES_BETWEEN_CHECKS;
    if (effort->next_check > effort->node_limit)
        effort->next_check = effort->node_limit;
}
