/* The system's clocks, and timers. */
#pragma once

#include <stdint.h>

struct event;

enum { SECOND_MS = 1000, MINUTE_MS = 60 * SECOND_MS, DAY_SECONDS = 24 * 60 * 60 };

/* Monotonic: for everything that is measured. */
int64_t now_ms(void);

/* For dates only. */
int64_t now_unix_seconds(void);

/* Sets a libevent timer, or moves it. */
void timer_start(struct event *timer, int64_t delay_ms);
