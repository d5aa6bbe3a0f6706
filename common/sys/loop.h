/* What the programs add to libevent's loop. */
#pragma once

#include <stdint.h>

struct event;
struct event_base;

/* A loop that can also watch a plain file or /dev/null, as standard input may be. libevent's usual
 * choice is faster with many sockets, and refuses those. NULL if the system gives none. */
struct event_base *loop_new_for_any_file(void);

/* Sets a libevent timer, or moves it. */
void timer_start(struct event *timer, int64_t delay_ms);
