/* Signals, delivered by the event loop. Only one loop in a process can watch signals. */
#pragma once

struct event_base;
struct signals;

/* Called from the loop, so it may do anything except free the `signals` that called it. */
typedef void signal_handler(void *context, int number);

struct signals *signals_watch(struct event_base *base, const int *numbers, int count,
                              signal_handler *handler, void *context);

/* Gives each signal back the action that it had before. Harmless on NULL. */
void signals_free(struct signals *signals);

/* Does what the signal would do if nobody watched it: SIGINT ends the process, and SIGTSTP stops
 * it. If the process goes on, the signal is watched as before. */
void signals_raise_default(int number);
