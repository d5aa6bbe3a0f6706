#include "server/ai/fair_queue.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"

static struct share *share_of(struct fair_queue *queue, int64_t owner)
{
    struct share *share;
    HASH_FIND(hh, queue->shares, &owner, sizeof owner, share);
    if (share)
        return share;
    share = memory_alloc(1, sizeof *share);
    share->owner = owner;
    HASH_ADD(hh, queue->shares, owner, sizeof owner, share);
    queue->owner_count++;
    return share;
}

void fair_queue_add(struct fair_queue *queue, struct ai_job *job)
{
    struct share *share = share_of(queue, job->request.owner);
    if (!share->waiting)
        DL_APPEND(queue->turns, share);
    DL_APPEND(share->waiting, job);
    share->job_count++;
    queue->waiting_count++;
    job->state = JOB_WAITING;
    job->queue = queue;
    job->share = share;
}

static void stop_waiting(struct fair_queue *queue, struct ai_job *job)
{
    DL_DELETE(job->share->waiting, job);
    if (!job->share->waiting)
        DL_DELETE(queue->turns, job->share);
    queue->waiting_count--;
}

static void go_to_the_back(struct fair_queue *queue, struct share *share)
{
    if (!share->waiting)
        return;
    DL_DELETE(queue->turns, share);
    DL_APPEND(queue->turns, share);
}

void fair_queue_remove(struct ai_job *job)
{
    struct fair_queue *queue = job->queue;
    struct share *share = job->share;
    if (job->state == JOB_WAITING) {
        stop_waiting(queue, job);
    } else {
        DL_DELETE(queue->running, job);
        queue->running_count--;
        queue->lent_count -= job->helpers;
        go_to_the_back(queue, share);
    }
    if (--share->job_count == 0) {
        HASH_DEL(queue->shares, share);
        queue->owner_count--;
        free(share);
    }
    job->queue = NULL;
    job->share = NULL;
}

static void lend_idle_threads(struct fair_queue *queue, struct ai_job *job)
{
    int idle = queue->width - queue->running_count - queue->waiting_count - queue->lent_count;
    job->helpers = job->want_ms > 0 ? (int)number_clamp(idle, 0, queue->most_helpers) : 0;
    queue->lent_count += job->helpers;
}

struct ai_job *fair_queue_start_next(struct fair_queue *queue, int64_t now_ms)
{
    if (!queue->turns)
        return NULL;
    struct ai_job *job = queue->turns->waiting;
    stop_waiting(queue, job);
    go_to_the_back(queue, job->share);
    DL_APPEND(queue->running, job);
    queue->running_count++;
    job->state = JOB_RUNNING;
    job->started_ms = now_ms;
    lend_idle_threads(queue, job);
    return job;
}

/* The threads' time is divided among the owners, and an owner's among its jobs. */
static int64_t fair_ms(const struct fair_queue *queue, const struct ai_job *job, int64_t round_ms)
{
    int64_t ms = job->want_ms < round_ms ? job->want_ms : round_ms;
    return ms * queue->width / queue->owner_count / job->share->job_count;
}

void fair_queue_hurry(struct fair_queue *queue, int64_t round_ms, int64_t now_ms)
{
    if (queue->waiting_count + queue->running_count <= queue->width)
        return;
    struct ai_job *job;
    DL_FOREACH (queue->running, job)
        if (ai_job_can_be_hurried(job) && now_ms - job->started_ms >= fair_ms(queue, job, round_ms))
            atomic_store(&job->stop, true);
}

static void pass_on_overdue(struct ai_job *jobs, struct fair_queue *other, int64_t now_ms)
{
    struct ai_job *job;
    struct ai_job *next;
    DL_FOREACH_SAFE (jobs, job, next) {
        if (job->due_ms && job->due_ms <= now_ms) {
            fair_queue_remove(job);
            fair_queue_add(other, job);
        }
    }
}

void fair_queue_pass_on_overdue(struct fair_queue *queue, struct fair_queue *other, int64_t now_ms)
{
    struct share *share;
    struct share *next;
    DL_FOREACH_SAFE (queue->turns, share, next)
        pass_on_overdue(share->waiting, other, now_ms);
}
