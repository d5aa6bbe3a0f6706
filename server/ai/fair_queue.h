/* A queue of jobs for some threads, in which owners take turns: one with a hundred jobs gets no
 * more thinking time than one with a single job. No threads, locks or clock here. */
#pragma once

#include <uthash.h>

#include "server/ai/job.h"

/* An owner's jobs in one queue. */
struct share {
    int64_t owner;
    int job_count; /* waiting or running */
    struct ai_job *waiting;
    struct share *prev;
    struct share *next;
    UT_hash_handle hh;
};

/* Set the first two fields, and zero the rest. An empty queue holds no memory. */
struct fair_queue {
    int width;        /* how many jobs can run at once */
    int most_helpers; /* idle threads that one job may borrow */
    int lent_count;
    int waiting_count;
    int running_count;
    int owner_count;
    struct share *shares; /* by owner */
    struct share *turns;  /* those with a job waiting, the next to be served first */
    struct ai_job *running;
};

void fair_queue_add(struct fair_queue *queue, struct ai_job *job);

/* Takes a job out of its queue, whether it is waiting or running. */
void fair_queue_remove(struct ai_job *job);

/* The job whose turn it is, now running; NULL if none is waiting. One that thinks by the clock
 * borrows the threads that nobody needs. Jobs that come later do not wait to get those back. */
struct ai_job *fair_queue_start_next(struct fair_queue *queue, int64_t now_ms);

/* While jobs lack a thread, tells those that have had their part of `round_ms` to answer. */
void fair_queue_hurry(struct fair_queue *queue, int64_t round_ms, int64_t now_ms);

/* Moves the waiting jobs whose clocks cannot wait any longer to another queue. */
void fair_queue_pass_on_overdue(struct fair_queue *queue, struct fair_queue *other, int64_t now_ms);
