#include "common/sys/now.h"

#include <limits.h>

#include "common/base/number.h"

enum { MICROSECOND_NS = 1000, SECOND_US = SECOND_MS * MILLISECOND_US };

static int64_t read_clock_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * SECOND_US + now.tv_nsec / MICROSECOND_NS;
}

int64_t now_us(void)
{
    return read_clock_us(CLOCK_MONOTONIC);
}

int64_t now_thread_cpu_us(void)
{
    return read_clock_us(CLOCK_THREAD_CPUTIME_ID);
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
