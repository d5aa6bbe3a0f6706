/* Threads that work beside an event loop. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* The thread takes no signals, and has a stack deep enough for any search, whatever the system's
 * default. False if the system has no thread to give. End it with pthread_join. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* Adds to the calling thread's niceness. The threads and programs that it starts inherit that.
 * FreeBSD lets only root do this for one thread, so there it does nothing. */
void thread_lower_priority(int niceness);

/* The cores that this process may run on; at least 1. */
int thread_count_cores(void);
