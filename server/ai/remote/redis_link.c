#include "server/ai/remote/redis_link.h"

#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/ai/remote/redis_connect.h"
#include "server/runtime/job_thread.h"
#include "server/runtime/log.h"

enum {
    FIRST_RETRY_MS = 50,
    LAST_RETRY_MS = 2 * SECOND_MS,
    STEADY_MS = 10 * SECOND_MS, /* a link that lasted this long is retried quickly again */
    CLOSE_WAIT_MS = 500,
};

/* A wait on the inbox ends this often, which shows that Redis is still there. */
static const char INBOX_WAIT_SECONDS[] = "1";

/* The connect thread has this from submit until done. */
struct attempt {
    struct job job;
    struct redis_link *link;
    redisContext *commands;
    redisContext *inbox;
    struct problem problem;
};

struct redis_link {
    struct redis_link_options options;
    struct buffer place;
    struct event_base *base;
    struct job_thread *connect_thread;
    struct attempt attempt;
    struct event *retry;
    int64_t retry_ms;
    struct problem last_failure; /* logged; empty since the link was last up */

    struct redis_connection *commands;
    struct redis_connection *inbox;
    int64_t up_since_ms; /* 0 while it is down */
    bool is_closing;
};

static void close_connections(struct redis_link *link)
{
    redis_connection_close(link->commands);
    redis_connection_close(link->inbox);
    link->commands = NULL;
    link->inbox = NULL;
    link->up_since_ms = 0;
}

static void on_failure(void *context, const char *why)
{
    struct redis_link *link = context;
    bool was_up = redis_link_is_up(link);
    if (strcmp(why, link->last_failure.text) != 0)
        log_error("%s Redis at %s: %s; trying again", was_up ? "lost" : "cannot use",
                  link->place.bytes, why);
    problem_describe(&link->last_failure, ERROR_STORAGE, "%s", why);

    if (was_up && now_ms() - link->up_since_ms >= STEADY_MS)
        link->retry_ms = 0;
    link->retry_ms = number_clamp(2 * link->retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
    timer_start(link->retry, link->retry_ms);
    close_connections(link);
    if (was_up)
        link->options.on_down(link->options.context);
}

static void on_greeted(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    (void)reply;
    struct redis_link *link = context;
    link->up_since_ms = now_ms();
    link->last_failure.text[0] = '\0';
    log_info("connected to Redis at %s", link->place.bytes);
    link->options.on_up(link->options.context);
}

static struct redis_connection *sign_in(struct redis_link *link, redisContext *redis,
                                        int timeout_ms)
{
    const struct redis_url *url = &link->options.url;
    struct redis_connection *connection = redis_connection_open(
        link->base, redis, (struct redis_connection_options){timeout_ms, on_failure, link});
    if (url->user[0])
        redis_connection_send(connection, NO_HANDLER, WORDS("AUTH", url->user, url->password));
    else if (url->password[0])
        redis_connection_send(connection, NO_HANDLER, WORDS("AUTH", url->password));
    char database[sizeof "-2147483648"];
    snprintf(database, sizeof database, "%d", url->database);
    if (url->database > 0)
        redis_connection_send(connection, NO_HANDLER, WORDS("SELECT", database));
    return connection;
}

/* On the connect thread. */
static void make_attempt(void *context, struct job *job)
{
    const struct redis_link_options *options = context;
    struct attempt *attempt = (struct attempt *)job;
    attempt->commands = redis_connect(&options->url, options->timeout_ms, &attempt->problem);
    if (attempt->commands)
        attempt->inbox = redis_connect(&options->url, options->timeout_ms, &attempt->problem);
}

static void on_attempted(struct job *job)
{
    struct attempt *attempt = (struct attempt *)job;
    struct redis_link *link = attempt->link;
    if (link->is_closing || !attempt->inbox) {
        redisFree(attempt->commands);
        redisFree(attempt->inbox);
        if (!link->is_closing)
            on_failure(link, attempt->problem.text);
        return;
    }
    link->commands = sign_in(link, attempt->commands, link->options.timeout_ms);
    /* Redis looks at its waits only ten times a second, so one may end a little late. */
    link->inbox = sign_in(link, attempt->inbox, link->options.timeout_ms + 2 * SECOND_MS);
    redis_connection_send(link->commands, (struct reply_handler){on_greeted, .context = link},
                          WORDS("PING"));
}

static void on_retry(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct redis_link *link = context;
    link->attempt = (struct attempt){.job.done = on_attempted, .link = link};
    job_thread_submit(link->connect_thread, &link->attempt.job);
}

struct redis_link *redis_link_open(struct event_base *base,
                                   const struct redis_link_options *options)
{
    struct redis_link *link = memory_alloc(1, sizeof *link);
    link->options = *options;
    redis_url_write_place(&link->place, &options->url);
    link->base = base;
    link->connect_thread = job_thread_start(
        base, (struct job_thread_options){.work = make_attempt, .context = &link->options});
    link->retry = evtimer_new(base, on_retry, link);
    timer_start(link->retry, 0);
    return link;
}

void redis_link_close(struct redis_link *link)
{
    link->is_closing = true;
    /* First, so that Redis hands this process nothing more. */
    redis_connection_close(link->inbox);
    link->inbox = NULL;
    if (redis_link_is_up(link))
        redis_connection_drain(link->commands, CLOSE_WAIT_MS);
    close_connections(link);
    job_thread_stop(link->connect_thread);
    event_free(link->retry);
    buffer_free(&link->place);
    free(link);
}

bool redis_link_is_up(const struct redis_link *link)
{
    return link->up_since_ms != 0;
}

void redis_link_send(struct redis_link *link, struct reply_handler handler, const char **words)
{
    if (redis_link_is_up(link))
        redis_connection_send(link->commands, handler, words);
}

static void on_popped(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    struct redis_link *link = context;
    if (reply->type == REDIS_REPLY_ARRAY && reply->elements == 2 &&
        reply->element[1]->type == REDIS_REPLY_STRING)
        link->options.on_message(link->options.context, reply->element[1]->str,
                                 reply->element[1]->len);
    else
        redis_link_receive(link);
}

void redis_link_receive(struct redis_link *link)
{
    if (redis_link_is_up(link))
        redis_connection_send(link->inbox, (struct reply_handler){on_popped, .context = link},
                              WORDS("BLPOP", link->options.inbox, INBOX_WAIT_SECONDS));
}
