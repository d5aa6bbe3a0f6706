/* The worker's side: it asks for a ticket whenever a thread is free, and reports on each job. */
#include "server/remote/remote.h"

#include <event2/event.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/text.h"
#include "server/ai/crew.h"
#include "server/host/log.h"
#include "server/host/now.h"
#include "server/remote/answer_text.h"
#include "server/remote/job_text.h"
#include "server/remote/queue.h"

enum {
    LOG_GAP_MS = 10 * SECOND_MS, /* between two entries about jobs that make no sense */
    RETURN_SHARES = 4,           /* on a clock, the way back gets at most one such share */
};

static const int SIGNALS[] = {SIGINT, SIGTERM};

/* A ticket that was taken, until its job is answered or given up. */
struct assignment {
    struct workshop *shop;
    int64_t serial; /* replies find it by this, since it may be gone when they come */
    struct ticket ticket;
    struct ai_job *job; /* with the crew; NULL until it has been fetched */
    struct event *beat;
    int beat_ms;
    struct assignment *prev;
    struct assignment *next;
};

struct workshop {
    struct event_base *base;
    struct event *signals[COUNT_OF(SIGNALS)];
    struct crew *crew;
    struct event *answers;
    struct link *link;
    struct event *presence;
    char name[WORKER_NAME_BYTES];
    struct assignment *assignments;
    int64_t last_serial;
    int64_t answer_count;
    int64_t quiet_until_ms;
};

static struct assignment *find_assignment(const struct workshop *shop, int64_t serial)
{
    struct assignment *assignment;
    DL_SEARCH_SCALAR(shop->assignments, assignment, serial, serial);
    return assignment;
}

static void report(const struct assignment *assignment, const char *verb, const char *rest)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s %" PRId64 " worker=%s", verb, assignment->ticket.number,
                  assignment->shop->name);
    text_add_cleaned(&line, rest, strlen(rest));
    queue_report(assignment->shop->link, &assignment->ticket, line.bytes);
    buffer_free(&line);
}

static void decline(const struct assignment *assignment, const char *why)
{
    struct buffer rest = {0};
    buffer_printf(&rest, " :%s", why);
    report(assignment, "DECLINED", rest.bytes);
    buffer_free(&rest);
}

/* A job that is running comes back from the crew a moment later, and is freed then. */
static void end_assignment(struct assignment *assignment)
{
    struct workshop *shop = assignment->shop;
    if (assignment->job) {
        assignment->job->is_cancelled = true;
        if (crew_withdraw(shop->crew, assignment->job))
            job_free(assignment->job);
    }
    DL_DELETE(shop->assignments, assignment);
    event_free(assignment->beat);
    free(assignment);
}

static void move_on(struct assignment *assignment)
{
    link_receive(assignment->shop->link);
    end_assignment(assignment);
}

static void complain(struct workshop *shop, const char *why)
{
    if (now_ms() < shop->quiet_until_ms)
        return;
    shop->quiet_until_ms = now_ms() + LOG_GAP_MS;
    log_error("refused a job: %s", why);
}

static void on_checked(void *shop, int64_t serial, const redisReply *reply)
{
    struct assignment *assignment = find_assignment(shop, serial);
    if (assignment && reply->integer == 0)
        move_on(assignment);
}

static void on_beat(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct assignment *assignment = context;
    report(assignment, "WORKING", "");
    queue_check(assignment->shop->link, &assignment->ticket,
                (struct reply_handler){on_checked, assignment->shop, assignment->serial});
    timer_start(assignment->beat, assignment->beat_ms);
}

static bool start_job(struct assignment *assignment, const redisReply *text, int64_t life_ms,
                      struct problem *problem)
{
    if (life_ms < 0 || life_ms > INT32_MAX)
        return refuse(problem, ERROR_SYNTAX, "it has no deadline");
    struct terms terms;
    struct ai_job *job = job_text_read(text->str, text->len, &terms, problem);
    if (!job)
        return false;
    if (terms.is_on_clock)
        job->due_ms =
            limits_now_ms() + life_ms - number_clamp(life_ms / RETURN_SHARES, 0, terms.beat_ms);
    job->context = assignment;
    assignment->job = job;
    assignment->beat_ms = terms.beat_ms;
    timer_start(assignment->beat, 0);
    crew_add(assignment->shop->crew, WORK_DEEP, job);
    return true;
}

static void on_fetched(void *shop, int64_t serial, const redisReply *reply)
{
    struct assignment *assignment = find_assignment(shop, serial);
    struct problem problem;
    bool is_there = reply->type == REDIS_REPLY_ARRAY && reply->elements == 2 &&
                    reply->element[0]->type == REDIS_REPLY_STRING;
    if (!is_there) {
        move_on(assignment);
    } else if (!start_job(assignment, reply->element[0], reply->element[1]->integer, &problem)) {
        complain(shop, problem.text);
        decline(assignment, problem.text);
        move_on(assignment);
    }
}

static void on_ticket(void *context, char *bytes, size_t length)
{
    struct workshop *shop = context;
    struct ticket ticket;
    if (strlen(bytes) != length || !ticket_parse(bytes, &ticket)) {
        complain(shop, "its ticket cannot be read");
        link_receive(shop->link);
        return;
    }
    struct assignment *assignment = memory_alloc(1, sizeof *assignment);
    *assignment = (struct assignment){shop, ++shop->last_serial, ticket,
                                      .beat = evtimer_new(shop->base, on_beat, assignment)};
    DL_APPEND(shop->assignments, assignment);
    queue_fetch(shop->link, &ticket, (struct reply_handler){on_fetched, shop, assignment->serial});
}

static void answer(struct assignment *assignment)
{
    struct buffer keys = {0};
    answer_text_write(&keys, assignment->job);
    report(assignment, "ANSWER", keys.bytes);
    buffer_free(&keys);
    assignment->shop->answer_count++;
    assignment->job = NULL;
    move_on(assignment);
}

static void on_answers(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct workshop *shop = context;
    for (struct ai_job *job; (job = crew_take_answered(shop->crew)); job_free(job))
        if (!job->is_cancelled)
            answer(job->context);
}

static void on_time(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    struct workshop *shop = context;
    queue_be_present(shop->link, shop->name, reply);
    timer_start(shop->presence, QUEUE_PRESENCE_MS);
}

static void on_presence(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct workshop *shop = context;
    link_send(shop->link, (struct reply_handler){on_time, .context = shop}, WORDS("TIME"));
}

static void on_up(void *context)
{
    struct workshop *shop = context;
    for (int i = 0; i < crew_width(shop->crew); i++)
        link_receive(shop->link);
    timer_start(shop->presence, 0);
}

static void give_all_up(void *context)
{
    struct workshop *shop = context;
    struct assignment *assignment;
    struct assignment *next;
    DL_FOREACH_SAFE (shop->assignments, assignment, next) {
        decline(assignment, "it is stopping");
        end_assignment(assignment);
    }
}

static void on_signal(evutil_socket_t number, short what, void *base)
{
    (void)number;
    (void)what;
    event_base_loopbreak(base);
}

/* "host/pid", as one word. */
static void choose_name(char name[WORKER_NAME_BYTES])
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    snprintf(name, WORKER_NAME_BYTES, "%.*s/%d", (int)strcspn(host, " "), host, (int)getpid());
}

static void open_shop(struct workshop *shop, const struct config *config,
                      const struct link_options *options)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        shop->signals[i] = evsignal_new(shop->base, SIGNALS[i], on_signal, shop->base);
        evsignal_add(shop->signals[i], NULL);
    }
    choose_name(shop->name);
    shop->crew = crew_new(config->ai.threads, config->ai.table_mb);
    shop->answers =
        event_new(shop->base, crew_fd(shop->crew), EV_READ | EV_PERSIST, on_answers, shop);
    event_add(shop->answers, NULL);
    shop->presence = evtimer_new(shop->base, on_presence, shop);
    shop->link = link_open(shop->base, options);
}

static void close_shop(struct workshop *shop)
{
    queue_leave(shop->link, shop->name);
    give_all_up(shop);
    link_close(shop->link);
    event_free(shop->presence);
    event_free(shop->answers);
    crew_free(shop->crew);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++)
        event_free(shop->signals[i]);
    event_base_free(shop->base);
}

bool remote_work(const struct config *config, struct problem *problem)
{
    struct workshop shop = {0};
    struct link_options options = {.timeout_ms = config->ai.redis_timeout_ms,
                                   .inbox = QUEUE_TICKETS,
                                   .on_up = on_up,
                                   .on_down = give_all_up,
                                   .on_message = on_ticket,
                                   .context = &shop};
    if (!*config->ai.redis)
        return refuse(problem, ERROR_BAD_OPTION,
                      "--worker needs ai.redis, as in --set ai.redis=localhost:6379");
    if (!redis_url_parse(config->ai.redis, &options.url, problem))
        return false;
    if (!(shop.base = event_base_new()))
        return refuse(problem, ERROR_LIMIT, "cannot set up the event loop");

    open_shop(&shop, config, &options);
    log_info("fivelined " FIVELINE_VERSION " is worker %s under " QUEUE_PREFIX "*; threads: %d",
             shop.name, crew_width(shop.crew));
    event_base_dispatch(shop.base);
    log_info("stopping; jobs answered: %" PRId64, shop.answer_count);
    close_shop(&shop);
    return true;
}
