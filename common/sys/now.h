/* The system's clocks. */
#pragma once

#include <stdint.h>
#include <sys/time.h>
#include <time.h>

enum {
    MILLISECOND_US = 1000,
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    DAY_SECONDS = 24 * 60 * 60,
};

enum { WAIT_FOREVER = -1 };

/* Monotonic: for everything that is measured. */
int64_t now_us(void);

static inline int64_t now_ms(void)
{
    return now_us() / MILLISECOND_US;
}

/* How long the calling thread has run. Unlike now_us, this is a system call. */
int64_t now_thread_cpu_us(void);

/* For dates only. */
static inline int64_t now_unix_seconds(void)
{
    return time(NULL);
}

/* Shortens a timeout for poll, or WAIT_FOREVER, so that it ends by the deadline. A deadline of 0 is
 * no deadline. */
int timeout_until(int64_t deadline_ms, int timeout_ms);

/* A negative duration becomes 0. */
struct timeval timeval_from_ms(int64_t duration_ms);
