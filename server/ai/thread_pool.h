/* The thinking threads. Each kind of work has threads of its own, so that none waits behind
 * another. All calls are the loop's. */
#pragma once

#include "server/ai/job.h"

enum work {
    WORK_QUICK, /* what needs no search, and moves whose clocks could not wait any longer */
    WORK_DEEP,
    WORK_EXTERNAL, /* waiting for outside programs */
    WORK_COUNT
};

struct thread_pool;

/* The numbers are those of struct ai_options. Threads are started as they are needed. Each
 * ai_job that has been run goes to on_answered, on the loop. */
struct thread_pool *thread_pool_new(struct event_base *base, int threads, int table_mb,
                                    void (*on_answered)(struct job *job));

/* How many deep jobs can run at once. */
int thread_pool_width(const struct thread_pool *pool);

/* Stops the threads, and frees every job that it still has. */
void thread_pool_free(struct thread_pool *pool);

void thread_pool_add(struct thread_pool *pool, enum work work, struct ai_job *job);

/* False if it has started. It has then been told to stop, and will still go to on_answered. */
bool thread_pool_withdraw(struct thread_pool *pool, struct ai_job *job);

/* Keeps the deep threads fair and the clocks safe. Call it again soon for as long as it is true. */
bool thread_pool_supervise(struct thread_pool *pool, int64_t round_ms);
