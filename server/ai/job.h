/* One request, from its submission to its last answer. The loop's thread owns it, except while a
 * thinking thread runs it; then the loop touches only what is marked as shared. */
#pragma once

#include "server/ai/ai.h"
#include "server/engine/review.h"
#include "server/runtime/completion_queue.h"

enum ai_job_state { JOB_WAITING, JOB_RUNNING, JOB_ANSWERED };

struct ai_job {
    struct job job; /* for its way back from a thread */
    struct ai_pool *pool;
    struct ai_request request;
    struct game game;
    ai_callback *callback;
    void *context;
    struct external *external; /* the outside program that is to move, or NULL; owned */
    bool only_stops_external;  /* rather than asking it to move */
    struct review review;

    int64_t want_ms; /* thinking time, or 0 if its level sets the amount of work */
    int64_t due_ms;  /* on a clock: when it must have answered, by now_ms; else 0 */

    struct ai_answer answer;
    struct review_step step; /* holds answer.win */
    struct problem problem;  /* holds answer.failure */
    struct lines *lines;     /* of an analysis; owned; holds answer.lines */
    int deepest;             /* of the lines that it has answered with */
    int64_t spent_ms;        /* by its earlier rounds */

    /* Shared, under the thread pool's lock. */
    enum ai_job_state state;
    struct fair_queue *queue;
    struct share *share;
    int64_t started_ms;
    int helpers; /* more threads that it may search on */
    struct ai_job *prev;
    struct ai_job *next;

    atomic_bool stop; /* shared: answer now */

    /* The loop's alone. */
    bool is_cancelled;
    struct remote_job *remote_job; /* the offload's note of it, while the offload has it */
    bool was_taken_back;
};

struct ai_job *ai_job_new(const struct ai_request *request, int move_ms);

/* Kills its outside program, if it still has one. */
void ai_job_free(struct ai_job *job);

/* True if its next answer takes a few milliseconds whatever its time. */
bool ai_job_is_quick(const struct ai_job *job);

/* True if less time only makes its answer weaker, and breaks no promise that a seed repeats. */
bool ai_job_can_be_hurried(const struct ai_job *job);

/* True if its next answer is a search by the built-in engine, which another process could make. */
bool ai_job_can_be_offloaded(const struct ai_job *job);

/* On a thinking thread: thinks until it has the next answer. */
void ai_job_run(struct ai_job *job, struct search *search);

/* In place of ai_job_run: takes what was found elsewhere as the next answer, unchecked. */
void ai_job_adopt(struct ai_job *job, const struct action *action, const struct review_step *step);
