/* One request, from its submission to its last answer. The loop's thread owns it, except while a
 * worker runs it; then the loop touches only what is marked as shared. */
#pragma once

#include "server/ai/ai.h"
#include "server/engine/critic.h"

enum job_state { JOB_WAITING, JOB_RUNNING, JOB_ANSWERED };

struct ai_job {
    struct ai_pool *pool;
    struct ai_request request;
    struct game game;
    ai_callback *callback; /* NULL for the job that sees an outside program off */
    void *context;
    struct guest *guest; /* the outside program that is to move, or NULL; owned */
    struct critic critic;

    int64_t want_ms; /* thinking time, or 0 if its level sets the amount of work */
    int64_t due_ms;  /* on a clock: when it must have answered; else 0 */

    struct ai_answer answer;
    struct remark remark;   /* holds answer.win */
    struct problem problem; /* holds answer.failure */

    /* Shared, under the crew's lock. */
    enum job_state state;
    struct lane *lane;
    struct share *share;
    int64_t started_ms;
    struct ai_job *prev;
    struct ai_job *next;

    atomic_bool stop;  /* shared: answer now */
    bool is_cancelled; /* the loop's alone */
};

struct ai_job *job_new(const struct ai_request *request, int move_ms);

/* Kills its outside program, if it still has one. */
void job_free(struct ai_job *job);

/* True if it takes a few milliseconds whatever its time. */
bool job_is_quick(const struct ai_job *job);

/* True if less time only makes its answer weaker, and breaks no promise that a seed repeats. */
bool job_can_be_hurried(const struct ai_job *job);

/* On a worker: thinks until it has the next answer. */
void job_run(struct ai_job *job, struct search *search);
