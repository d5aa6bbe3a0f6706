#include "server/engine/budget.h"

#include <time.h>

#include "common/base/number.h"

enum {
    MS_PER_SECOND = 1000,
    NS_PER_MS = 1000 * 1000,
    NODES_PER_CHECK = 64,
    RESERVE_MS = 300, /* for the way to the referee, on a busy machine */
    MOVES_TO_PLAN_FOR = 20,
};

int64_t budget_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MS_PER_SECOND + now.tv_nsec / NS_PER_MS;
}

struct budget budget_start(uint64_t nodes, int64_t ms, const atomic_bool *stop)
{
    return (struct budget){nodes, ms > 0 ? budget_now_ms() + ms : 0, stop,
                           .next_check = NODES_PER_CHECK};
}

struct budget budget_share(const struct budget *budget, int parts, uint64_t nodes)
{
    return budget_start(nodes, (budget_left_ms(budget) + parts - 1) / parts, budget->stop);
}

bool budget_is_late(const struct budget *budget)
{
    return (budget->stop && atomic_load_explicit(budget->stop, memory_order_relaxed)) ||
           (budget->deadline_ms && budget_now_ms() >= budget->deadline_ms);
}

bool budget_spend(struct budget *budget, uint64_t nodes)
{
    budget->used += nodes;
    if (budget->nodes && budget->used > budget->nodes)
        budget->spent = true;
    if (!budget->spent && budget->used >= budget->next_check) {
        budget->next_check = budget->used + NODES_PER_CHECK;
        budget->spent = budget_is_late(budget);
    }
    return !budget->spent;
}

int64_t budget_left_ms(const struct budget *budget)
{
    if (!budget->deadline_ms)
        return 0;
    return number_clamp(budget->deadline_ms - budget_now_ms(), 1, INT64_MAX);
}

int64_t budget_move_ms(int64_t left_ms, int64_t increment_ms)
{
    int64_t usable_ms = left_ms - RESERVE_MS;
    if (usable_ms < 2)
        return 1;
    return number_clamp(usable_ms / MOVES_TO_PLAN_FOR + increment_ms * 3 / 4, 1, usable_ms / 2);
}
