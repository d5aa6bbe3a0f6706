#include "server/engine/generic/limits.h"

#include <time.h>

#include "common/base/number.h"

enum {
    MS_PER_SECOND = 1000,
    NS_PER_MS = 1000 * 1000,
    NODES_PER_CHECK = 64,
    RESERVE_MS = 300, /* for the way to the referee, on a busy machine */
    MOVES_TO_PLAN_FOR = 20,
};

int64_t limits_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MS_PER_SECOND + now.tv_nsec / NS_PER_MS;
}

struct limits limits_start(uint64_t nodes, int64_t ms, const atomic_bool *stop)
{
    return (struct limits){nodes, ms > 0 ? limits_now_ms() + ms : 0, stop,
                           .next_check = NODES_PER_CHECK};
}

struct limits limits_share(const struct limits *limits, int parts, uint64_t nodes)
{
    return limits_start(nodes, (limits_left_ms(limits) + parts - 1) / parts, limits->stop);
}

bool limits_is_late(const struct limits *limits)
{
    return (limits->stop && atomic_load_explicit(limits->stop, memory_order_relaxed)) ||
           (limits->deadline_ms && limits_now_ms() >= limits->deadline_ms);
}

bool limits_spend(struct limits *limits, uint64_t nodes)
{
    limits->used += nodes;
    if (limits->nodes && limits->used > limits->nodes)
        limits->spent = true;
    if (!limits->spent && limits->used >= limits->next_check) {
        limits->next_check = limits->used + NODES_PER_CHECK;
        limits->spent = limits_is_late(limits);
    }
    return !limits->spent;
}

int64_t limits_left_ms(const struct limits *limits)
{
    if (!limits->deadline_ms)
        return 0;
    return number_clamp(limits->deadline_ms - limits_now_ms(), 1, INT64_MAX);
}

int64_t limits_move_ms(int64_t left_ms, int64_t increment_ms)
{
    int64_t usable_ms = left_ms - RESERVE_MS;
    if (usable_ms < 2)
        return 1;
    return number_clamp(usable_ms / MOVES_TO_PLAN_FOR + increment_ms * 3 / 4, 1, usable_ms / 2);
}
