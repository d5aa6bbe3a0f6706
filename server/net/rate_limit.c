#include "server/net/rate_limit.h"

#include "common/sys/now.h"

static int64_t cost_us(struct rate rate)
{
    return rate.count > 0 ? (int64_t)rate.period_ms * MILLISECOND_US / rate.count : 0;
}

bool rate_limit_has_room_for(const struct rate_limit *limit, struct rate rate, int64_t count,
                             int64_t now_ms)
{
    return limit->full_again_us + count * cost_us(rate) <=
           (now_ms + rate.period_ms) * MILLISECOND_US;
}

bool rate_limit_has_room(const struct rate_limit *limit, struct rate rate, int64_t now_ms)
{
    return rate_limit_has_room_for(limit, rate, 1, now_ms);
}

void rate_limit_spend(struct rate_limit *limit, struct rate rate, int64_t count, int64_t now_ms)
{
    if (rate_limit_is_full(limit, now_ms))
        limit->full_again_us = now_ms * MILLISECOND_US;
    limit->full_again_us += count * cost_us(rate);
}

bool rate_limit_take(struct rate_limit *limit, struct rate rate, int64_t now_ms)
{
    if (!rate_limit_has_room(limit, rate, now_ms))
        return false;
    rate_limit_spend(limit, rate, 1, now_ms);
    return true;
}

void rate_limit_give_back(struct rate_limit *limit, struct rate rate)
{
    limit->full_again_us -= cost_us(rate);
}

bool rate_limit_is_full(const struct rate_limit *limit, int64_t now_ms)
{
    return limit->full_again_us <= now_ms * MILLISECOND_US;
}
