#include "server/engine/generic/limits.h"

#include "common/base/number.h"
#include "common/sys/now.h"

enum {
    NODES_PER_CHECK = 64,
    RESERVE_MS = 300, /* for the way to the referee, on a busy machine */
    MOVES_TO_PLAN_FOR = 12,
};

static struct limits start_until(uint64_t nodes, int64_t deadline_us, const atomic_bool *stop)
{
    uint64_t first_check = nodes && nodes < NODES_PER_CHECK ? nodes : NODES_PER_CHECK;
    return (struct limits){nodes, deadline_us, stop, .next_check = first_check};
}

struct limits limits_start(uint64_t nodes, int64_t ms, const atomic_bool *stop)
{
    return start_until(nodes, ms > 0 ? now_us() + ms * MILLISECOND_US : 0, stop);
}

struct limits limits_share(const struct limits *limits, int parts, uint64_t nodes)
{
    struct limits share = start_until(nodes, 0, limits->stop);
    share.saves_time = limits->saves_time;
    if (limits->deadline_us) {
        int64_t start_us = now_us();
        share.deadline_us = start_us + (limits->deadline_us - start_us) / parts;
    }
    return share;
}

void limits_set_nodes(struct limits *limits, uint64_t nodes)
{
    limits->max_nodes = nodes;
    limits->is_reached = false;
    limits_check(limits);
}

void limits_check(struct limits *limits)
{
    uint64_t max_nodes = limits->max_nodes ? limits->max_nodes : UINT64_MAX;
    if (limits->nodes >= max_nodes || limits_is_late(limits))
        limits->is_reached = true;
    limits->next_check = limits->nodes + NODES_PER_CHECK;
    if (limits->next_check > max_nodes)
        limits->next_check = max_nodes;
}

bool limits_is_late(const struct limits *limits)
{
    return (limits->stop && atomic_load_explicit(limits->stop, memory_order_relaxed)) ||
           (limits->deadline_us && now_us() >= limits->deadline_us);
}

int64_t limits_left_ms(const struct limits *limits)
{
    if (!limits->deadline_us)
        return 0;
    int64_t left_us = limits->deadline_us - now_us();
    return number_clamp((left_us + MILLISECOND_US - 1) / MILLISECOND_US, 1, INT64_MAX);
}

int64_t limits_move_ms(int64_t left_ms, int64_t increment_ms)
{
    int64_t usable_ms = left_ms - RESERVE_MS;
    if (usable_ms < 2)
        return 1;
    return number_clamp(usable_ms / MOVES_TO_PLAN_FOR + increment_ms * 3 / 4, 1, usable_ms / 2);
}
