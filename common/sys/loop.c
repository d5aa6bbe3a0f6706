#include "common/sys/loop.h"

#include <event2/event.h>

#include "common/sys/now.h"

struct event_base *loop_new_for_any_file(void)
{
    struct event_config *config = event_config_new();
    if (!config)
        return NULL;
    event_config_require_features(config, EV_FEATURE_FDS);
    /* kqueue never reports the end of a plain file, and macOS's poll refuses devices. */
    event_config_avoid_method(config, "kqueue");
#ifdef __APPLE__
    event_config_avoid_method(config, "poll");
#endif
    /* Or a timer could fire before now_ms has reached its deadline. */
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    struct event_base *base = event_base_new_with_config(config);
    event_config_free(config);
    return base;
}

void timer_start(struct event *timer, int64_t delay_ms)
{
    struct timeval delay = timeval_from_ms(delay_ms);
    evtimer_add(timer, &delay);
}
