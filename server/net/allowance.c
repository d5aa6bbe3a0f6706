#include "server/net/allowance.h"

enum { MS_US = 1000 };

static int64_t cost_us(struct rate rate)
{
    return rate.count > 0 ? (int64_t)rate.period_ms * MS_US / rate.count : 0;
}

bool allowance_has_room(const struct allowance *allowance, struct rate rate, int64_t now_ms)
{
    return allowance->full_again_us + cost_us(rate) <= (now_ms + rate.period_ms) * MS_US;
}

void allowance_spend(struct allowance *allowance, struct rate rate, int64_t count, int64_t now_ms)
{
    if (allowance_is_full(allowance, now_ms))
        allowance->full_again_us = now_ms * MS_US;
    allowance->full_again_us += count * cost_us(rate);
}

bool allowance_take(struct allowance *allowance, struct rate rate, int64_t now_ms)
{
    if (!allowance_has_room(allowance, rate, now_ms))
        return false;
    allowance_spend(allowance, rate, 1, now_ms);
    return true;
}

void allowance_give_back(struct allowance *allowance, struct rate rate)
{
    allowance->full_again_us -= cost_us(rate);
}

bool allowance_is_full(const struct allowance *allowance, int64_t now_ms)
{
    return allowance->full_again_us <= now_ms * MS_US;
}
