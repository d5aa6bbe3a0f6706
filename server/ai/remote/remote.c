/* The server's side: it posts jobs, watches each one's time, and checks what comes back. */
#include "server/ai/remote/remote.h"

#include <event2/event.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <uthash.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/ai/offload.h"
#include "server/ai/remote/answer_text.h"
#include "server/ai/remote/job_text.h"
#include "server/ai/remote/redis_queue.h"
#include "server/runtime/log.h"

enum {
    WORKER_POLL_MS = 100,
    REPORTS_AT_ONCE = 64, /* so that the round trip to Redis does not limit their rate */
    BEATS_PER_TIMEOUT = 4,
    SHORTEST_TRIP_MS = 50,            /* a move that is due sooner is made here */
    UNTIMED_WORK_MS = 10 * SECOND_MS, /* allowed to a level that sets its own amount of work */
    LOG_GAP_MS = 10 * SECOND_MS,      /* between two entries for the same kind of fallback */
};

/* A job that is in Redis, or with a worker. */
struct remote_job {
    struct remote *remote;
    struct ai_job *job;
    struct ticket ticket;
    int64_t deadline_ms;
    char worker[WORKER_NAME_BYTES]; /* empty until it is taken */
    struct event *timer;
    enum fallback on_timer;
    UT_hash_handle hh;
};

struct remote {
    struct event_base *base;
    struct ai_pool *pool;
    struct redis_link *link;
    int timeout_ms;
    struct ticket last_ticket;
    struct redis_queue_word inbox;
    struct remote_job *jobs; /* by their tickets' numbers */
    struct event *worker_poll;
    bool has_counted; /* the workers, since the link came up */
    struct remote_figures figures;
    int64_t quiet_until_ms[FALLBACK_COUNT];
};

/* From here on, whatever a worker says of the job is dropped. */
static struct ai_job *end_remote_job(struct remote_job *remote_job)
{
    struct ai_job *job = remote_job->job;
    redis_queue_withdraw(remote_job->remote->link, &remote_job->ticket, remote_job->worker[0]);
    HASH_DEL(remote_job->remote->jobs, remote_job);
    event_free(remote_job->timer);
    free(remote_job);
    job->remote_job = NULL;
    return job;
}

static void log_fallback(const struct remote_job *remote_job, enum fallback cause,
                         const char *detail)
{
    static const char *const CAUSES[FALLBACK_COUNT] = {
        [FALLBACK_DECLINED] = "gave a job back: ",
        [FALLBACK_SILENT] = "fell silent",
        [FALLBACK_LATE] = "missed a deadline",
        [FALLBACK_BAD_ANSWER] = "gave a bad answer: ",
    };
    if (cause == FALLBACK_NOT_TAKEN)
        log_info("no worker took a job in time; thinking here");
    else
        log_error("worker %s %s%s; thinking here", remote_job->worker, CAUSES[cause], detail);
}

static void fall_back(struct remote_job *remote_job, enum fallback cause, const char *detail)
{
    struct remote *remote = remote_job->remote;
    remote->figures.fallbacks[cause]++;
    if (now_ms() >= remote->quiet_until_ms[cause]) {
        remote->quiet_until_ms[cause] = now_ms() + LOG_GAP_MS;
        log_fallback(remote_job, cause, detail);
    }
    ai_take_back(end_remote_job(remote_job));
}

static void take_all_back(struct remote *remote)
{
    for (struct remote_job *remote_job = remote->jobs, *next; remote_job; remote_job = next) {
        next = remote_job->hh.next;
        ai_take_back(end_remote_job(remote_job));
    }
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct remote_job *remote_job = context;
    fall_back(remote_job, remote_job->on_timer, "");
}

/* At most half of the time, so that there is some left to think in here. */
static void await_taker(struct remote_job *remote_job)
{
    int64_t left_ms = remote_job->deadline_ms - now_ms();
    remote_job->on_timer = FALLBACK_NOT_TAKEN;
    timer_start(remote_job->timer, number_clamp(left_ms / 2, 0, remote_job->remote->timeout_ms));
}

static void await_report(struct remote_job *remote_job)
{
    int64_t left_ms = remote_job->deadline_ms - now_ms();
    int timeout_ms = remote_job->remote->timeout_ms;
    remote_job->on_timer = left_ms <= timeout_ms ? FALLBACK_LATE : FALLBACK_SILENT;
    timer_start(remote_job->timer, number_clamp(left_ms, 0, timeout_ms));
}

/* The thinking, the way there and the way back; but never more than a clock allows. */
static int64_t life_ms_of(const struct remote *remote, const struct ai_job *job)
{
    int64_t ms = (job->want_ms > 0 ? job->want_ms : UNTIMED_WORK_MS) + 2 * remote->timeout_ms;
    return job->due_ms ? number_clamp(job->due_ms - now_ms(), 0, ms) : ms;
}

static void post(struct remote *remote, struct ai_job *job, int64_t life_ms)
{
    struct remote_job *remote_job = memory_alloc(1, sizeof *remote_job);
    remote->last_ticket.number++;
    *remote_job = (struct remote_job){remote, job, remote->last_ticket, now_ms() + life_ms,
                                      .timer = evtimer_new(remote->base, on_timer, remote_job)};
    HASH_ADD(hh, remote->jobs, ticket.number, sizeof remote_job->ticket.number, remote_job);
    job->remote_job = remote_job;
    await_taker(remote_job);

    int64_t beat_ms =
        number_clamp(remote->timeout_ms / BEATS_PER_TIMEOUT, MIN_BEAT_MS, MAX_BEAT_MS);
    struct buffer text = {0};
    job_text_write(&text, job, (struct job_options){(int)beat_ms, .is_on_clock = job->due_ms != 0});
    redis_queue_post(remote->link, &remote_job->ticket, text.bytes, life_ms);
    buffer_free(&text);
}

static bool offer(void *context, struct ai_job *job)
{
    struct remote *remote = context;
    int64_t life_ms = life_ms_of(remote, job);
    if (life_ms < SHORTEST_TRIP_MS)
        return false;
    if (remote->figures.workers == 0) {
        remote->figures
            .fallbacks[redis_link_is_up(remote->link) ? FALLBACK_NO_WORKER : FALLBACK_NO_REDIS]++;
        return false;
    }
    post(remote, job, life_ms);
    return true;
}

static void recall(void *context, struct ai_job *job)
{
    (void)context;
    end_remote_job(job->remote_job);
}

static void take_answer(struct remote_job *remote_job, const struct line *report)
{
    struct problem problem;
    if (!answer_text_adopt(report, remote_job->job, &problem)) {
        fall_back(remote_job, FALLBACK_BAD_ANSWER, problem.text);
        return;
    }
    remote_job->remote->figures.answers++;
    ai_deliver(end_remote_job(remote_job));
}

static void take_report(struct remote_job *remote_job, const struct line *report)
{
    const char *worker = line_value(report, "worker");
    snprintf(remote_job->worker, sizeof remote_job->worker, "%s",
             worker && *worker ? worker : "unnamed");
    if (line_is(report, "WORKING"))
        await_report(remote_job);
    else if (line_is(report, "ANSWER"))
        take_answer(remote_job, report);
    else if (line_is(report, "DECLINED"))
        fall_back(remote_job, FALLBACK_DECLINED, report->text ? report->text : "");
    else
        fall_back(remote_job, FALLBACK_BAD_ANSWER, "an unknown kind of report");
}

static void on_report(void *context, char *bytes, size_t length)
{
    struct remote *remote = context;
    struct line report;
    int64_t number;
    struct remote_job *remote_job = NULL;
    redis_link_receive(remote->link);
    if (line_parse(&report, bytes, length, &(struct problem){0}) &&
        number_parse(report.words[0], 1, INT64_MAX, &number))
        HASH_FIND(hh, remote->jobs, &number, sizeof number, remote_job);
    if (remote_job)
        take_report(remote_job, &report);
    else
        remote->figures.dropped += !line_is(&report, "WORKING");
}

static void on_counted(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    struct remote *remote = context;
    int64_t workers = reply->type == REDIS_REPLY_INTEGER && reply->integer > 0 ? reply->integer : 0;
    if (!remote->has_counted || workers != remote->figures.workers)
        log_info("workers under " QUEUE_PREFIX "*: %" PRId64 "%s", workers,
                 workers == 0 ? "; thinking here" : "");
    remote->has_counted = true;
    remote->figures.workers = workers;
    timer_start(remote->worker_poll, WORKER_POLL_MS);
}

static void on_worker_poll(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct remote *remote = context;
    redis_queue_count_workers(remote->link, (struct reply_handler){on_counted, .context = remote});
}

static void on_up(void *context)
{
    struct remote *remote = context;
    for (int i = 0; i < REPORTS_AT_ONCE; i++)
        redis_link_receive(remote->link);
    timer_start(remote->worker_poll, 0);
}

static void on_down(void *context)
{
    struct remote *remote = context;
    remote->has_counted = false;
    remote->figures.workers = 0;
    remote->figures.fallbacks[FALLBACK_NO_REDIS] += HASH_COUNT(remote->jobs);
    take_all_back(remote);
}

bool remote_check_built(struct problem *problem)
{
    (void)problem;
    return true;
}

struct remote *remote_open(struct event_base *base, struct ai_pool *pool,
                           const struct config *config, struct problem *problem)
{
    struct redis_link_options options = {.timeout_ms = config->ai.redis_timeout_ms,
                                         .on_up = on_up,
                                         .on_down = on_down,
                                         .on_message = on_report};
    if (!redis_url_parse(config->ai.redis, &options.url, problem))
        return NULL;
    struct remote *remote = memory_alloc(1, sizeof *remote);
    *remote = (struct remote){base, pool, .timeout_ms = options.timeout_ms};
    unsigned char id[SERVER_DIGITS / 2];
    randombytes_buf(id, sizeof id);
    sodium_bin2hex(remote->last_ticket.server, sizeof remote->last_ticket.server, id, sizeof id);
    remote->inbox = redis_queue_reports_key(remote->last_ticket.server);
    remote->worker_poll = evtimer_new(base, on_worker_poll, remote);
    options.inbox = remote->inbox.text;
    options.context = remote;
    remote->link = redis_link_open(base, &options);
    ai_set_offload(pool, (struct offload){offer, recall, remote});
    return remote;
}

void remote_close(struct remote *remote)
{
    if (!remote)
        return;
    take_all_back(remote);
    ai_set_offload(remote->pool, (struct offload){0});
    redis_link_close(remote->link);
    event_free(remote->worker_poll);
    free(remote);
}

struct remote_figures remote_figures(const struct remote *remote)
{
    struct remote_figures figures = remote->figures;
    figures.is_connected = redis_link_is_up(remote->link);
    figures.jobs = HASH_COUNT(remote->jobs);
    return figures;
}
