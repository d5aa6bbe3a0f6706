/* The monotonic clock. */
#pragma once

#include <stdint.h>
#include <time.h>

enum { SECOND_MS = 1000, WAIT_FOREVER = -1 };

static inline int64_t now_ms(void)
{
    enum { MILLISECOND_NS = 1000 * 1000 };
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_MS + now.tv_nsec / MILLISECOND_NS;
}

/* A timeout for poll that also ends by the deadline, unless that is 0. */
static inline int timeout_until(int64_t deadline_ms, int timeout_ms)
{
    if (deadline_ms == 0)
        return timeout_ms;
    int64_t left_ms = deadline_ms - now_ms();
    if (left_ms < 0)
        return 0;
    return timeout_ms == WAIT_FOREVER || left_ms < timeout_ms ? (int)left_ms : timeout_ms;
}
