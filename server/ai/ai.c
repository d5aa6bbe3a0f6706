#include "server/ai/ai.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "server/ai/crew.h"
#include "server/ai/guest.h"
#include "server/ai/outlet.h"
#include "server/engine/gomocup/gomocup.h"
#include "server/engine/opening_play.h"

enum {
    SUPERVISION_US = 10 * 1000,
    ANSWERS_PER_PASS = 64, /* so that quick AIs cannot keep the loop from its sockets */
    MAX_IDLE_GUESTS = 32,  /* past this, the longest idle is ended, and started again when needed */
};

struct ai_pool {
    struct crew *crew;
    struct outlet outlet;
    struct event *answers;
    struct event *supervision;
    int move_ms;
    int job_count;
    struct ai_job *calling; /* the job whose callback is being made */
    struct ai_program *programs;
    int program_count;
    struct guest *idle_guests; /* the longest idle first */
};

static const struct ai_program *find_program(const struct ai_pool *pool, const char *name)
{
    for (int i = 0; i < pool->program_count; i++)
        if (strcasecmp(pool->programs[i].name, name) == 0)
            return &pool->programs[i];
    return NULL;
}

/* Ending a program means waiting for it, so a thread does that. */
static void dismiss(struct ai_pool *pool, struct guest *guest)
{
    struct ai_job *job = memory_alloc(1, sizeof *job);
    job->guest = guest;
    job->is_farewell = true;
    job->is_cancelled = true;
    crew_add(pool->crew, WORK_OUTSIDE, job);
}

static void dismiss_idle(struct ai_pool *pool, struct guest *guest)
{
    DL_DELETE(pool->idle_guests, guest);
    dismiss(pool, guest);
}

static struct guest *take_guest(struct ai_pool *pool, const struct ai_request *request)
{
    const struct ai_program *program = find_program(pool, request->player.engine);
    struct guest *guest;
    DL_FOREACH (pool->idle_guests, guest) {
        if (guest->game_id == request->game_id && guest->seat == request->seat &&
            guest->program == program) {
            DL_DELETE(pool->idle_guests, guest);
            return guest;
        }
    }
    return guest_new(program, request->game_id, request->seat);
}

static void release_guest(struct ai_pool *pool, struct ai_job *job)
{
    struct guest *guest = job->guest;
    if (!guest || guest->driver.child.pid == 0)
        return;
    job->guest = NULL;
    if (job->is_cancelled) {
        dismiss(pool, guest);
        return;
    }
    DL_APPEND(pool->idle_guests, guest);
    int count;
    DL_COUNT(pool->idle_guests, guest, count);
    if (count > MAX_IDLE_GUESTS)
        dismiss_idle(pool, pool->idle_guests);
}

static void supervise_soon(struct ai_pool *pool)
{
    if (!evtimer_pending(pool->supervision, NULL))
        evtimer_add(pool->supervision, &(struct timeval){.tv_usec = SUPERVISION_US});
}

static void on_supervision(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct ai_pool *pool = context;
    if (crew_supervise(pool->crew, pool->move_ms))
        supervise_soon(pool);
}

static bool send_away(struct ai_pool *pool, struct ai_job *job)
{
    return pool->outlet.offer && !job->was_taken_back && job_can_travel(job) &&
           pool->outlet.offer(pool->outlet.context, job);
}

static void enqueue(struct ai_pool *pool, struct ai_job *job)
{
    if (send_away(pool, job))
        return;
    enum work work = job->guest ? WORK_OUTSIDE : job_is_quick(job) ? WORK_QUICK : WORK_DEEP;
    crew_add(pool->crew, work, job);
    if (work == WORK_DEEP)
        supervise_soon(pool);
}

void ai_take_back(struct ai_job *job)
{
    job->was_taken_back = true;
    enqueue(job->pool, job);
}

/* A review goes to the back of the queue after each position, so that it holds up no game. */
void ai_deliver(struct ai_job *job)
{
    struct ai_pool *pool = job->pool;
    release_guest(pool, job);
    if (!job->is_cancelled) {
        pool->job_count -= job->answer.finished;
        job->is_cancelled = job->answer.finished;
        pool->calling = job;
        job->callback(job->context, &job->answer);
        pool->calling = NULL;
    }
    if (job->is_cancelled)
        job_free(job);
    else
        enqueue(pool, job);
}

static void on_answers(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct ai_pool *pool = context;
    struct ai_job *job;
    for (int i = 0; i < ANSWERS_PER_PASS && (job = crew_take_answered(pool->crew)); i++)
        ai_deliver(job);
}

struct ai_pool *ai_pool_new(struct event_base *base, const struct ai_options *options)
{
    struct ai_pool *pool = memory_alloc(1, sizeof *pool);
    pool->crew = crew_new(options->threads, options->table_mb);
    pool->move_ms = options->move_ms;
    pool->program_count = options->program_count;
    pool->programs =
        memory_copy(options->programs, (size_t)options->program_count, sizeof *pool->programs);
    for (int i = 0; i < pool->program_count; i++)
        pool->programs[i].command = memory_copy_text(options->programs[i].command);
    pool->supervision = evtimer_new(base, on_supervision, pool);
    pool->answers = event_new(base, crew_fd(pool->crew), EV_READ | EV_PERSIST, on_answers, pool);
    event_add(pool->answers, NULL);
    return pool;
}

void ai_set_outlet(struct ai_pool *pool, struct outlet outlet)
{
    pool->outlet = outlet;
}

void ai_pool_free(struct ai_pool *pool)
{
    event_free(pool->answers);
    event_free(pool->supervision);
    crew_free(pool->crew);
    struct guest *guest;
    struct guest *next;
    DL_FOREACH_SAFE (pool->idle_guests, guest, next)
        guest_free(guest);
    for (int i = 0; i < pool->program_count; i++)
        free(pool->programs[i].command);
    free(pool->programs);
    free(pool);
}

struct ai_job *ai_submit(struct ai_pool *pool, const struct ai_request *request,
                         ai_callback *callback, void *context)
{
    struct ai_job *job = job_new(request, pool->move_ms);
    job->pool = pool;
    job->callback = callback;
    job->context = context;
    /* The Gomocup protocol cannot put an opening's questions, so level 10 answers those. */
    if (request->task == AI_PLAY && request->player.engine[0] &&
        !opening_play_is_needed(request->game))
        job->guest = take_guest(pool, request);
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
    if (job->posting)
        pool->outlet.recall(pool->outlet.context, job);
    else if (job == pool->calling || !crew_withdraw(pool->crew, job))
        return; /* ai_deliver will free it */
    release_guest(pool, job);
    job_free(job);
}

void ai_forget_game(struct ai_pool *pool, int64_t game_id)
{
    struct guest *guests = pool->idle_guests;
    struct guest *guest;
    struct guest *next;
    pool->idle_guests = NULL;
    DL_FOREACH_SAFE (guests, guest, next) {
        if (guest->game_id == game_id)
            dismiss(pool, guest);
        else
            DL_APPEND(pool->idle_guests, guest);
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
