#include "server/ai/ai.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/loop.h"
#include "server/ai/deepening.h"
#include "server/ai/external.h"
#include "server/ai/offload.h"
#include "server/ai/thread_pool.h"
#include "server/engine/gomocup/gomocup.h"
#include "server/engine/opening_play.h"

enum {
    SUPERVISION_MS = 10,
    MAX_IDLE_EXTERNALS =
        32, /* past this, the longest idle is ended, and started again when needed */
};

struct ai_pool {
    struct thread_pool *threads;
    struct offload offload;
    struct event *supervision;
    int move_ms;
    int job_count;
    struct ai_job *calling; /* the job whose callback is being made */
    struct ai_program *programs;
    int program_count;
    struct external *idle_externals; /* the longest idle first */
};

static const struct ai_program *find_program(const struct ai_pool *pool, const char *name)
{
    for (int i = 0; i < pool->program_count; i++)
        if (strcasecmp(pool->programs[i].name, name) == 0)
            return &pool->programs[i];
    return NULL;
}

/* Ending a program means waiting for it, so a thread does that. */
static void stop_external(struct ai_pool *pool, struct external *external)
{
    struct ai_job *job = memory_alloc(1, sizeof *job);
    job->external = external;
    job->only_stops_external = true;
    job->is_cancelled = true;
    thread_pool_add(pool->threads, WORK_EXTERNAL, job);
}

static void stop_idle_external(struct ai_pool *pool, struct external *external)
{
    DL_DELETE(pool->idle_externals, external);
    stop_external(pool, external);
}

static struct external *take_external(struct ai_pool *pool, const struct ai_request *request)
{
    const struct ai_program *program = find_program(pool, request->player.engine);
    struct external *external;
    DL_FOREACH (pool->idle_externals, external) {
        if (external->game_id == request->game_id && external->seat == request->seat &&
            external->program == program) {
            DL_DELETE(pool->idle_externals, external);
            return external;
        }
    }
    return external_new(program, request->game_id, request->seat);
}

static void release_external(struct ai_pool *pool, struct ai_job *job)
{
    struct external *external = job->external;
    if (!external || external->driver.child.pid == 0)
        return;
    job->external = NULL;
    if (job->is_cancelled) {
        stop_external(pool, external);
        return;
    }
    DL_APPEND(pool->idle_externals, external);
    int count;
    DL_COUNT(pool->idle_externals, external, count);
    if (count > MAX_IDLE_EXTERNALS)
        stop_idle_external(pool, pool->idle_externals);
}

static void supervise_soon(struct ai_pool *pool)
{
    if (!evtimer_pending(pool->supervision, NULL))
        timer_start(pool->supervision, SUPERVISION_MS);
}

static void on_supervision(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct ai_pool *pool = context;
    if (thread_pool_supervise(pool->threads, pool->move_ms))
        supervise_soon(pool);
}

static bool try_offload(struct ai_pool *pool, struct ai_job *job)
{
    return pool->offload.offer && !job->was_taken_back && ai_job_can_be_offloaded(job) &&
           pool->offload.offer(pool->offload.context, job);
}

static void enqueue(struct ai_pool *pool, struct ai_job *job)
{
    if (try_offload(pool, job))
        return;
    enum work work = job->external ? WORK_EXTERNAL : ai_job_is_quick(job) ? WORK_QUICK : WORK_DEEP;
    thread_pool_add(pool->threads, work, job);
    if (work == WORK_DEEP)
        supervise_soon(pool);
}

void ai_take_back(struct ai_job *job)
{
    job->was_taken_back = true;
    enqueue(job->pool, job);
}

/* A review or an analysis goes to the back of the queue after each answer, so that it holds up no
 * game. */
void ai_deliver(struct ai_job *job)
{
    struct ai_pool *pool = job->pool;
    if (job->request.kind == AI_ANALYSE && !job->is_cancelled)
        deepening_conclude_round(job, pool->move_ms);
    release_external(pool, job);
    if (!job->is_cancelled) {
        pool->job_count -= job->answer.finished;
        job->is_cancelled = job->answer.finished;
        pool->calling = job;
        job->callback(job->context, &job->answer);
        pool->calling = NULL;
    }
    if (job->is_cancelled)
        ai_job_free(job);
    else
        enqueue(pool, job);
}

static void on_answered(struct job *job)
{
    ai_deliver((struct ai_job *)job);
}

struct ai_pool *ai_pool_new(struct event_base *base, const struct ai_options *options)
{
    struct ai_pool *pool = memory_alloc(1, sizeof *pool);
    pool->threads = thread_pool_new(base, options->threads, options->table_mb, on_answered);
    pool->move_ms = options->move_ms;
    pool->program_count = options->program_count;
    pool->programs =
        memory_copy(options->programs, (size_t)options->program_count, sizeof *pool->programs);
    for (int i = 0; i < pool->program_count; i++)
        pool->programs[i].command = memory_copy_text(options->programs[i].command);
    pool->supervision = evtimer_new(base, on_supervision, pool);
    return pool;
}

void ai_set_offload(struct ai_pool *pool, struct offload offload)
{
    pool->offload = offload;
}

void ai_pool_free(struct ai_pool *pool)
{
    event_free(pool->supervision);
    thread_pool_free(pool->threads);
    struct external *external;
    struct external *next;
    DL_FOREACH_SAFE (pool->idle_externals, external, next)
        external_free(external);
    for (int i = 0; i < pool->program_count; i++)
        free(pool->programs[i].command);
    free(pool->programs);
    free(pool);
}

struct ai_job *ai_submit(struct ai_pool *pool, const struct ai_request *request,
                         ai_callback *callback, void *context)
{
    struct ai_job *job = ai_job_new(request, pool->move_ms);
    job->pool = pool;
    job->callback = callback;
    job->context = context;
    /* The Gomocup protocol cannot put an opening's questions, so level 10 answers those. */
    if (request->kind == AI_PLAY && request->player.engine[0] &&
        !opening_play_is_needed(request->game))
        job->external = take_external(pool, request);
    pool->job_count++;
    enqueue(pool, job);
    return job;
}

void ai_cancel(struct ai_job *job)
{
    if (!job || job->is_cancelled)
        return;
    struct ai_pool *pool = job->pool;
    job->is_cancelled = true;
    pool->job_count--;
    if (job->remote_job)
        pool->offload.recall(pool->offload.context, job);
    else if (job == pool->calling || !thread_pool_withdraw(pool->threads, job))
        return; /* ai_deliver will free it */
    release_external(pool, job);
    ai_job_free(job);
}

void ai_forget_game(struct ai_pool *pool, int64_t game_id)
{
    struct external *externals = pool->idle_externals;
    struct external *external;
    struct external *next;
    pool->idle_externals = NULL;
    DL_FOREACH_SAFE (externals, external, next) {
        if (external->game_id == game_id)
            stop_external(pool, external);
        else
            DL_APPEND(pool->idle_externals, external);
    }
}

bool ai_check_rules(const struct ai_player *player, const struct rules *rules,
                    struct problem *problem)
{
    return !player->engine[0] || gomocup_check_rules(rules, problem);
}

bool ai_check_engine(const struct ai_pool *pool, const char *engine, struct problem *problem)
{
    if (find_program(pool, engine))
        return true;

    struct buffer names = {0};
    for (int i = 0; i < pool->program_count; i++)
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", pool->programs[i].name);
    problem_describe(problem, ERROR_BAD_OPTION, "there is no engine called %s; this server has %s",
                     engine, names.length > 0 ? buffer_text(&names) : "none");
    buffer_free(&names);
    return false;
}

int ai_count_jobs(const struct ai_pool *pool)
{
    return pool->job_count;
}
