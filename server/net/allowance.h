/* A rate limit: so many at once, and as many again in each period. Time is passed in. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zeroed allowance is unused. */
struct allowance {
    int64_t full_again_us;
};

struct rate {
    int count; /* 0 for no limit */
    int period_ms;
};

bool allowance_has_room(const struct allowance *allowance, struct rate rate, int64_t now_ms);

/* False, and takes nothing, if there is no room. */
bool allowance_take(struct allowance *allowance, struct rate rate, int64_t now_ms);

/* Takes that many, room or no room. */
void allowance_spend(struct allowance *allowance, struct rate rate, int64_t count, int64_t now_ms);

void allowance_give_back(struct allowance *allowance, struct rate rate);

bool allowance_is_full(const struct allowance *allowance, int64_t now_ms);

/* For a plain count, with no rate. A limit of 0 is none. */
static inline bool limit_is_reached(int64_t count, int64_t limit)
{
    return limit > 0 && count >= limit;
}
