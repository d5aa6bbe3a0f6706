#include "common/sys/now.h"

#include <limits.h>

#include "common/base/number.h"

enum { MICROSECOND_NS = 1000, SECOND_US = SECOND_MS * MILLISECOND_US };

int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_US + now.tv_nsec / MICROSECOND_NS;
}

int timeout_until(int64_t deadline_ms, int timeout_ms)
{
    if (deadline_ms == 0)
        return timeout_ms;
    int longest_ms = timeout_ms == WAIT_FOREVER ? INT_MAX : timeout_ms;
    return (int)number_clamp(deadline_ms - now_ms(), 0, longest_ms);
}

struct timeval timeval_from_ms(int64_t duration_ms)
{
    if (duration_ms < 0)
        duration_ms = 0;
    return (struct timeval){.tv_sec = duration_ms / SECOND_MS,
                            .tv_usec = (suseconds_t)(duration_ms % SECOND_MS * MILLISECOND_US)};
}
