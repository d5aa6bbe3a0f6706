#include "server/runtime/now.h"

#include <event2/event.h>
#include <time.h>

enum { MS_US = 1000, MS_NS = 1000 * 1000 };

int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_MS + now.tv_nsec / MS_NS;
}

int64_t now_unix_seconds(void)
{
    return time(NULL);
}

void timer_start(struct event *timer, int64_t delay_ms)
{
    if (delay_ms < 0)
        delay_ms = 0;
    evtimer_add(timer, &((struct timeval){delay_ms / SECOND_MS, delay_ms % SECOND_MS * MS_US}));
}
