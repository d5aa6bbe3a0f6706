/* Somewhere else for a pool's jobs to be thought about. All calls are the loop's. */
#pragma once

#include "server/ai/job.h"

struct offload {
    /* True if it takes the job, and has set job->remote_job. It then clears that and calls one of
     * the two functions below, but never before this has returned. */
    bool (*offer)(void *context, struct ai_job *job);
    /* The job has been cancelled, and is about to be freed. */
    void (*recall)(void *context, struct ai_job *job);
    void *context;
};

/* A zeroed offload is none. The last one must hold no job. */
void ai_set_offload(struct ai_pool *pool, struct offload offload);

/* After ai_job_adopt. */
void ai_deliver(struct ai_job *job);

/* What is left of the job is done on the pool's own threads. */
void ai_take_back(struct ai_job *job);
