/* A rate limit: so many at once, and as many again in each period. Time is passed in. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zeroed rate limit is unused. */
struct rate_limit {
    int64_t full_again_us;
};

struct rate {
    int count; /* 0 for no limit */
    int period_ms;
};

bool rate_limit_has_room(const struct rate_limit *limit, struct rate rate, int64_t now_ms);

/* A negative count asks whether it is overdrawn by no more than that. */
bool rate_limit_has_room_for(const struct rate_limit *limit, struct rate rate, int64_t count,
                             int64_t now_ms);

/* False, and takes nothing, if there is no room. */
bool rate_limit_take(struct rate_limit *limit, struct rate rate, int64_t now_ms);

/* Takes that many, room or no room. */
void rate_limit_spend(struct rate_limit *limit, struct rate rate, int64_t count, int64_t now_ms);

void rate_limit_give_back(struct rate_limit *limit, struct rate rate);

bool rate_limit_is_full(const struct rate_limit *limit, int64_t now_ms);

/* For a plain count, with no rate. A limit of 0 is none. */
static inline bool limit_is_reached(int64_t count, int64_t limit)
{
    return limit > 0 && count >= limit;
}
