/* The worker's side: it asks for a ticket whenever a thread is free, and reports on each job. */
#include "server/ai/remote/remote.h"

#include <event2/event.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "common/sys/signals.h"
#include "common/text/text.h"
#include "server/ai/remote/answer_text.h"
#include "server/ai/remote/job_text.h"
#include "server/ai/remote/redis_queue.h"
#include "server/ai/thread_pool.h"
#include "server/runtime/log.h"

enum {
    LOG_GAP_MS = 10 * SECOND_MS, /* between two entries about jobs that make no sense */
    RETURN_SHARES = 4,           /* on a clock, the way back gets at most one such share */
};

static const int SIGNALS[] = {SIGINT, SIGTERM};

/* A ticket that was taken, until its job is answered or given up. */
struct worker_job {
    struct worker *worker;
    int64_t serial; /* replies find it by this, since it may be gone when they come */
    struct ticket ticket;
    struct ai_job *job; /* with the thread pool; NULL until it has been fetched */
    struct event *beat;
    int beat_ms;
    struct worker_job *prev;
    struct worker_job *next;
};

struct worker {
    struct event_base *base;
    struct signals *signals;
    struct thread_pool *threads;
    struct redis_link *link;
    struct event *presence;
    char name[WORKER_NAME_BYTES];
    struct worker_job *jobs;
    int64_t last_serial;
    int64_t answer_count;
    int64_t quiet_until_ms;
};

static struct worker_job *find_job(const struct worker *worker, int64_t serial)
{
    struct worker_job *taken;
    DL_SEARCH_SCALAR(worker->jobs, taken, serial, serial);
    return taken;
}

static void report(const struct worker_job *taken, const char *verb, const char *rest)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s %" PRId64 " worker=%s", verb, taken->ticket.number,
                  taken->worker->name);
    text_add_cleaned(&line, rest, strlen(rest));
    redis_queue_report(taken->worker->link, &taken->ticket, line.bytes);
    buffer_free(&line);
}

static void decline(const struct worker_job *taken, const char *why)
{
    struct buffer rest = {0};
    buffer_printf(&rest, " :%s", why);
    report(taken, "DECLINED", rest.bytes);
    buffer_free(&rest);
}

/* A job that is running comes back from the thread pool a moment later, and is freed then. */
static void end_job(struct worker_job *taken)
{
    struct worker *worker = taken->worker;
    if (taken->job) {
        taken->job->is_cancelled = true;
        if (thread_pool_withdraw(worker->threads, taken->job))
            ai_job_free(taken->job);
    }
    DL_DELETE(worker->jobs, taken);
    event_free(taken->beat);
    free(taken);
}

static void move_on(struct worker_job *taken)
{
    redis_link_receive(taken->worker->link);
    end_job(taken);
}

static void complain(struct worker *worker, const char *why)
{
    if (now_ms() < worker->quiet_until_ms)
        return;
    worker->quiet_until_ms = now_ms() + LOG_GAP_MS;
    log_error("refused a job: %s", why);
}

static void on_checked(void *worker, int64_t serial, const redisReply *reply)
{
    struct worker_job *taken = find_job(worker, serial);
    if (taken && reply->integer == 0)
        move_on(taken);
}

static void on_beat(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct worker_job *taken = context;
    report(taken, "WORKING", "");
    redis_queue_check(taken->worker->link, &taken->ticket,
                      (struct reply_handler){on_checked, taken->worker, taken->serial});
    timer_start(taken->beat, taken->beat_ms);
}

static bool start_job(struct worker_job *taken, const redisReply *text, int64_t life_ms,
                      struct problem *problem)
{
    if (life_ms < 0 || life_ms > INT32_MAX)
        return refuse(problem, ERROR_SYNTAX, "it has no deadline");
    struct job_options options;
    struct ai_job *job = job_text_read(text->str, text->len, &options, problem);
    if (!job)
        return false;
    if (options.is_on_clock)
        job->due_ms =
            now_ms() + life_ms - number_clamp(life_ms / RETURN_SHARES, 0, options.beat_ms);
    job->context = taken;
    taken->job = job;
    taken->beat_ms = options.beat_ms;
    timer_start(taken->beat, 0);
    thread_pool_add(taken->worker->threads, WORK_DEEP, job);
    return true;
}

static void on_fetched(void *worker, int64_t serial, const redisReply *reply)
{
    struct worker_job *taken = find_job(worker, serial);
    struct problem problem;
    bool is_there = reply->type == REDIS_REPLY_ARRAY && reply->elements == 2 &&
                    reply->element[0]->type == REDIS_REPLY_STRING;
    if (!is_there) {
        move_on(taken);
    } else if (!start_job(taken, reply->element[0], reply->element[1]->integer, &problem)) {
        complain(worker, problem.text);
        decline(taken, problem.text);
        move_on(taken);
    }
}

static void on_ticket(void *context, char *bytes, size_t length)
{
    struct worker *worker = context;
    struct ticket ticket;
    if (strlen(bytes) != length || !ticket_parse(bytes, &ticket)) {
        complain(worker, "its ticket cannot be read");
        redis_link_receive(worker->link);
        return;
    }
    struct worker_job *taken = memory_alloc(1, sizeof *taken);
    *taken = (struct worker_job){worker, ++worker->last_serial, ticket,
                                 .beat = evtimer_new(worker->base, on_beat, taken)};
    DL_APPEND(worker->jobs, taken);
    redis_queue_fetch(worker->link, &ticket,
                      (struct reply_handler){on_fetched, worker, taken->serial});
}

static void answer(struct worker_job *taken)
{
    struct buffer keys = {0};
    answer_text_write(&keys, taken->job);
    report(taken, "ANSWER", keys.bytes);
    buffer_free(&keys);
    taken->worker->answer_count++;
    taken->job = NULL;
    move_on(taken);
}

static void on_answered(struct job *answered)
{
    struct ai_job *job = (struct ai_job *)answered;
    if (!job->is_cancelled)
        answer(job->context);
    ai_job_free(job);
}

static void on_time(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    struct worker *worker = context;
    redis_queue_be_present(worker->link, worker->name, reply);
    timer_start(worker->presence, QUEUE_PRESENCE_MS);
}

static void on_presence(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct worker *worker = context;
    redis_link_send(worker->link, (struct reply_handler){on_time, .context = worker},
                    WORDS("TIME"));
}

static void on_up(void *context)
{
    struct worker *worker = context;
    for (int i = 0; i < thread_pool_width(worker->threads); i++)
        redis_link_receive(worker->link);
    timer_start(worker->presence, 0);
}

static void give_all_up(void *context)
{
    struct worker *worker = context;
    struct worker_job *taken;
    struct worker_job *next;
    DL_FOREACH_SAFE (worker->jobs, taken, next) {
        decline(taken, "it is stopping");
        end_job(taken);
    }
}

static void on_signal(void *base, int number)
{
    (void)number;
    event_base_loopbreak(base);
}

/* "host/pid", as one word. */
static void choose_name(char name[WORKER_NAME_BYTES])
{
    char host[HOST_BYTES] = "";
    gethostname(host, sizeof host - 1);
    snprintf(name, WORKER_NAME_BYTES, "%.*s/%d", (int)strcspn(host, " "), host, (int)getpid());
}

static void open_worker(struct worker *worker, const struct config *config,
                        const struct redis_link_options *options)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    worker->signals =
        signals_watch(worker->base, SIGNALS, COUNT_OF(SIGNALS), on_signal, worker->base);
    choose_name(worker->name);
    worker->threads =
        thread_pool_new(worker->base, config->ai.threads, config->ai.table_mb, on_answered);
    worker->presence = evtimer_new(worker->base, on_presence, worker);
    worker->link = redis_link_open(worker->base, options);
}

static void close_worker(struct worker *worker)
{
    redis_queue_leave(worker->link, worker->name);
    give_all_up(worker);
    redis_link_close(worker->link);
    event_free(worker->presence);
    thread_pool_free(worker->threads);
    signals_free(worker->signals);
    event_base_free(worker->base);
}

bool worker_run(const struct config *config, struct problem *problem)
{
    struct worker worker = {0};
    struct redis_link_options options = {.timeout_ms = config->ai.redis_timeout_ms,
                                         .inbox = QUEUE_TICKETS,
                                         .on_up = on_up,
                                         .on_down = give_all_up,
                                         .on_message = on_ticket,
                                         .context = &worker};
    if (!*config->ai.redis)
        return refuse(problem, ERROR_BAD_OPTION,
                      "--worker needs ai.redis, as in --set ai.redis=localhost:6379");
    if (!redis_url_parse(config->ai.redis, &options.url, problem))
        return false;
    if (!(worker.base = event_base_new()))
        return refuse(problem, ERROR_LIMIT, "cannot set up the event loop");

    open_worker(&worker, config, &options);
    log_info("fivelined " FIVELINE_VERSION " is worker %s under " QUEUE_PREFIX "*; threads: %d",
             worker.name, thread_pool_width(worker.threads));
    event_base_dispatch(worker.base);
    log_info("stopping; jobs answered: %" PRId64, worker.answer_count);
    close_worker(&worker);
    return true;
}
