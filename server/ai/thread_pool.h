/* The thinking threads, and the hand-over of jobs between them and the event loop. Each kind of
 * work has threads of its own, so that none waits behind another. All calls are the loop's. */
#pragma once

#include "server/ai/job.h"

enum work {
    WORK_QUICK, /* what needs no search, and moves whose clocks could not wait any longer */
    WORK_DEEP,
    WORK_EXTERNAL, /* waiting for outside programs */
    WORK_COUNT
};

struct thread_pool;

/* The numbers are those of struct ai_options. Threads are started as they are needed. */
struct thread_pool *thread_pool_new(int threads, int table_mb);

/* How many deep jobs can run at once. */
int thread_pool_width(const struct thread_pool *pool);

/* Stops the threads, and frees every job that it still has. */
void thread_pool_free(struct thread_pool *pool);

/* Readable whenever thread_pool_take_answered() may have a job. */
int thread_pool_fd(const struct thread_pool *pool);

void thread_pool_add(struct thread_pool *pool, enum work work, struct ai_job *job);

/* False if it is running: it has then been told to stop, and will come back as answered. */
bool thread_pool_withdraw(struct thread_pool *pool, struct ai_job *job);

/* NULL when there are no more. */
struct ai_job *thread_pool_take_answered(struct thread_pool *pool);

/* Keeps the deep threads fair and the clocks safe. Call it again soon for as long as it is true. */
bool thread_pool_supervise(struct thread_pool *pool, int64_t round_ms);
