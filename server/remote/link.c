#include "server/remote/link.h"

#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/host/log.h"
#include "server/host/now.h"
#include "server/host/worker.h"
#include "server/remote/dial.h"

enum {
    FIRST_RETRY_MS = 50,
    LAST_RETRY_MS = 2 * SECOND_MS,
    STEADY_MS = 10 * SECOND_MS, /* a link that lasted this long is retried quickly again */
    FAREWELL_MS = 500,
};

/* A wait on the inbox ends this often, which shows that Redis is still there. */
static const char INBOX_WAIT_SECONDS[] = "1";

/* The dialler's thread has this from submit until done. */
struct attempt {
    struct task task;
    struct link *link;
    redisContext *commands;
    redisContext *inbox;
    struct problem problem;
};

struct link {
    struct link_options options;
    struct buffer place;
    struct event_base *base;
    struct worker *dialler;
    struct attempt attempt;
    struct event *retry;
    int64_t retry_ms;
    struct problem last_failure; /* logged; empty since the link was last up */

    struct channel *commands;
    struct channel *inbox;
    int64_t up_since_ms; /* 0 while it is down */
    bool is_closing;
};

static void close_channels(struct link *link)
{
    channel_close(link->commands);
    channel_close(link->inbox);
    link->commands = NULL;
    link->inbox = NULL;
    link->up_since_ms = 0;
}

static void on_failure(void *context, const char *why)
{
    struct link *link = context;
    bool was_up = link_is_up(link);
    if (strcmp(why, link->last_failure.text) != 0)
        log_error("%s Redis at %s: %s; trying again", was_up ? "lost" : "cannot use",
                  link->place.bytes, why);
    problem_describe(&link->last_failure, ERROR_STORAGE, "%s", why);

    if (was_up && now_ms() - link->up_since_ms >= STEADY_MS)
        link->retry_ms = 0;
    link->retry_ms = number_clamp(2 * link->retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
    timer_start(link->retry, link->retry_ms);
    close_channels(link);
    if (was_up)
        link->options.on_down(link->options.context);
}

static void on_greeted(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    (void)reply;
    struct link *link = context;
    link->up_since_ms = now_ms();
    link->last_failure.text[0] = '\0';
    log_info("connected to Redis at %s", link->place.bytes);
    link->options.on_up(link->options.context);
}

static struct channel *sign_in(struct link *link, redisContext *redis, int patience_ms)
{
    const struct redis_url *url = &link->options.url;
    struct channel *channel =
        channel_open(link->base, redis, (struct channel_options){patience_ms, on_failure, link});
    if (url->user[0])
        channel_send(channel, NO_HANDLER, WORDS("AUTH", url->user, url->password));
    else if (url->password[0])
        channel_send(channel, NO_HANDLER, WORDS("AUTH", url->password));
    char database[sizeof "-2147483648"];
    snprintf(database, sizeof database, "%d", url->database);
    if (url->database > 0)
        channel_send(channel, NO_HANDLER, WORDS("SELECT", database));
    return channel;
}

/* On the dialler's thread. */
static void make_attempt(void *context, struct task *task)
{
    const struct link_options *options = context;
    struct attempt *attempt = (struct attempt *)task;
    attempt->commands = dial(&options->url, options->timeout_ms, &attempt->problem);
    if (attempt->commands)
        attempt->inbox = dial(&options->url, options->timeout_ms, &attempt->problem);
}

static void on_attempted(struct task *task)
{
    struct attempt *attempt = (struct attempt *)task;
    struct link *link = attempt->link;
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
    channel_send(link->commands, (struct reply_handler){on_greeted, .context = link},
                 WORDS("PING"));
}

static void on_retry(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct link *link = context;
    link->attempt = (struct attempt){.task.done = on_attempted, .link = link};
    worker_submit(link->dialler, &link->attempt.task);
}

struct link *link_open(struct event_base *base, const struct link_options *options)
{
    struct link *link = memory_alloc(1, sizeof *link);
    link->options = *options;
    redis_url_write_place(&link->place, &options->url);
    link->base = base;
    link->dialler = worker_start(
        base, (struct worker_options){.work = make_attempt, .context = &link->options});
    link->retry = evtimer_new(base, on_retry, link);
    timer_start(link->retry, 0);
    return link;
}

void link_close(struct link *link)
{
    link->is_closing = true;
    /* First, so that Redis hands this process nothing more. */
    channel_close(link->inbox);
    link->inbox = NULL;
    if (link_is_up(link))
        channel_drain(link->commands, FAREWELL_MS);
    close_channels(link);
    worker_stop(link->dialler);
    event_free(link->retry);
    buffer_free(&link->place);
    free(link);
}

bool link_is_up(const struct link *link)
{
    return link->up_since_ms != 0;
}

void link_send(struct link *link, struct reply_handler handler, const char **words)
{
    if (link_is_up(link))
        channel_send(link->commands, handler, words);
}

static void on_popped(void *context, int64_t tag, const redisReply *reply)
{
    (void)tag;
    struct link *link = context;
    if (reply->type == REDIS_REPLY_ARRAY && reply->elements == 2 &&
        reply->element[1]->type == REDIS_REPLY_STRING)
        link->options.on_message(link->options.context, reply->element[1]->str,
                                 reply->element[1]->len);
    else
        link_receive(link);
}

void link_receive(struct link *link)
{
    if (link_is_up(link))
        channel_send(link->inbox, (struct reply_handler){on_popped, .context = link},
                     WORDS("BLPOP", link->options.inbox, INBOX_WAIT_SECONDS));
}
