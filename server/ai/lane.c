#include "server/ai/lane.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"

static struct share *share_of(struct lane *lane, int64_t owner)
{
    struct share *share;
    HASH_FIND(hh, lane->shares, &owner, sizeof owner, share);
    if (share)
        return share;
    share = memory_alloc(1, sizeof *share);
    share->owner = owner;
    HASH_ADD(hh, lane->shares, owner, sizeof owner, share);
    lane->owner_count++;
    return share;
}

void lane_add(struct lane *lane, struct ai_job *job)
{
    struct share *share = share_of(lane, job->request.owner);
    if (!share->waiting)
        DL_APPEND(lane->turns, share);
    DL_APPEND(share->waiting, job);
    share->job_count++;
    lane->waiting_count++;
    job->state = JOB_WAITING;
    job->lane = lane;
    job->share = share;
}

static void stop_waiting(struct lane *lane, struct ai_job *job)
{
    DL_DELETE(job->share->waiting, job);
    if (!job->share->waiting)
        DL_DELETE(lane->turns, job->share);
    lane->waiting_count--;
}

static void go_to_the_back(struct lane *lane, struct share *share)
{
    if (!share->waiting)
        return;
    DL_DELETE(lane->turns, share);
    DL_APPEND(lane->turns, share);
}

void lane_remove(struct ai_job *job)
{
    struct lane *lane = job->lane;
    struct share *share = job->share;
    if (job->state == JOB_WAITING) {
        stop_waiting(lane, job);
    } else {
        DL_DELETE(lane->running, job);
        lane->running_count--;
        lane->lent_count -= job->helpers;
        go_to_the_back(lane, share);
    }
    if (--share->job_count == 0) {
        HASH_DEL(lane->shares, share);
        lane->owner_count--;
        free(share);
    }
    job->lane = NULL;
    job->share = NULL;
}

static void lend_idle_threads(struct lane *lane, struct ai_job *job)
{
    int idle = lane->width - lane->running_count - lane->waiting_count - lane->lent_count;
    job->helpers = job->want_ms > 0 ? (int)number_clamp(idle, 0, lane->most_helpers) : 0;
    lane->lent_count += job->helpers;
}

struct ai_job *lane_start_next(struct lane *lane, int64_t now_ms)
{
    if (!lane->turns)
        return NULL;
    struct ai_job *job = lane->turns->waiting;
    stop_waiting(lane, job);
    go_to_the_back(lane, job->share);
    DL_APPEND(lane->running, job);
    lane->running_count++;
    job->state = JOB_RUNNING;
    job->started_ms = now_ms;
    lend_idle_threads(lane, job);
    return job;
}

/* The threads' time is divided among the owners, and an owner's among its jobs. */
static int64_t fair_ms(const struct lane *lane, const struct ai_job *job, int64_t round_ms)
{
    int64_t ms = job->want_ms < round_ms ? job->want_ms : round_ms;
    return ms * lane->width / lane->owner_count / job->share->job_count;
}

void lane_hurry(struct lane *lane, int64_t round_ms, int64_t now_ms)
{
    if (lane->waiting_count + lane->running_count <= lane->width)
        return;
    struct ai_job *job;
    DL_FOREACH (lane->running, job)
        if (job_can_be_hurried(job) && now_ms - job->started_ms >= fair_ms(lane, job, round_ms))
            atomic_store(&job->stop, true);
}

static void pass_on_overdue(struct ai_job *jobs, struct lane *other, int64_t now_ms)
{
    struct ai_job *job;
    struct ai_job *next;
    DL_FOREACH_SAFE (jobs, job, next) {
        if (job->due_ms && job->due_ms <= now_ms) {
            lane_remove(job);
            lane_add(other, job);
        }
    }
}

void lane_pass_on_overdue(struct lane *lane, struct lane *other, int64_t now_ms)
{
    struct share *share;
    struct share *next;
    DL_FOREACH_SAFE (lane->turns, share, next)
        pass_on_overdue(share->waiting, other, now_ms);
}
