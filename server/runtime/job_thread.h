/* A thread that does slow jobs in order, and hands them back to the event loop. */
#pragma once

#include "server/runtime/completion_queue.h"

struct job_thread_options {
    void (*work)(void *context, struct job *jobs); /* on the job thread; a list */
    void *context;
    /* 0 to take jobs one by one. Otherwise all that wait are taken together, and while they come
     * several at a time, batches start this far apart. One or two at a time are never kept
     * back. */
    int batch_us;
};

struct job_thread;

struct job_thread *job_thread_start(struct event_base *base, struct job_thread_options options);

/* The thread has the job until its `done` is called. */
void job_thread_submit(struct job_thread *thread, struct job *job);

/* Jobs submitted and not yet done. */
int job_thread_backlog(const struct job_thread *thread);

/* Waits for every job, and for those that their `done` submits. */
void job_thread_drain(struct job_thread *thread);

/* Drains first. */
void job_thread_stop(struct job_thread *thread);
