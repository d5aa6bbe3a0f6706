/* How every thread of the server hands finished jobs back to the event loop. */
#pragma once

#include <stdint.h>

struct event_base;

/* The first member of whatever describes the work. */
struct job {
    void (*done)(struct job *job); /* on the loop's thread */
    struct job *next;
    struct job *prev;
};

struct completion_queue;

/* Each pass of the loop calls `done` for the jobs that are finished by then, in order. Those that
 * finish meanwhile wait for the next pass, so quick jobs cannot keep the loop from its sockets. */
struct completion_queue *completion_queue_new(struct event_base *base);

/* Once no thread can add to it. Returns the list of jobs whose `done` was not called. */
struct job *completion_queue_free(struct completion_queue *queue);

/* From any thread. `jobs` is a list made by utlist's DL macros. */
void completion_queue_add(struct completion_queue *queue, struct job *jobs);

/* In place of the loop: blocks until a job is finished, and calls `done` as a pass would. */
void completion_queue_wait(struct completion_queue *queue);

/* Jobs whose `done` has been called, or is being called. */
int64_t completion_queue_count_done(const struct completion_queue *queue);
