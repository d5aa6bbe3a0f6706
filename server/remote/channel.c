#include "server/remote/channel.h"

#include <event2/event.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/problem.h"
#include "server/host/now.h"

enum {
    MAX_REPLY_BYTES = 1024 * 1024, /* the longest game's job is a tenth of this */
    MAX_REPLY_ELEMENTS = 16,
    MAX_PENDING = 100 * 1000,
};

#if HIREDIS_MAJOR == 0
typedef int element_count;
#else
typedef size_t element_count;
#endif

struct pending {
    struct reply_handler handler;
    struct pending *prev;
    struct pending *next;
};

struct channel {
    struct channel_options options;
    redisContext *redis;
    redisReplyObjectFunctions makers;
    void *(*make_any_array)(const redisReadTask *task, element_count count);
    struct event *readable;
    struct event *writable;
    struct event *silence;
    struct pending *pending; /* the oldest first */
    int pending_count;
};

/* hiredis would set memory aside for as many elements as a reply claims to have. */
static void *make_short_array(const redisReadTask *task, element_count count)
{
    const struct channel *channel = task->privdata;
    return count <= MAX_REPLY_ELEMENTS ? channel->make_any_array(task, count) : NULL;
}

static void fail(struct channel *channel, const char *why)
{
    struct problem copy; /* since closing frees hiredis's text */
    problem_describe(&copy, ERROR_STORAGE, "%s", why);
    channel->options.on_failure(channel->options.context, copy.text);
}

/* A transaction's errors are among its elements. */
static const char *find_error(const redisReply *reply)
{
    for (size_t i = 0; reply->type == REDIS_REPLY_ARRAY && i < reply->elements; i++)
        if (reply->element[i]->type == REDIS_REPLY_ERROR)
            return reply->element[i]->str;
    return reply->type == REDIS_REPLY_ERROR ? reply->str : NULL;
}

static bool check_reply(const struct channel *channel, const redisReply *reply,
                        struct problem *problem)
{
    const char *error = find_error(reply);
    if (!error)
        return channel->pending || refuse(problem, ERROR_SYNTAX, "it spoke without being asked");
    /* Redis quotes the arguments of a command that it does not know, and AUTH may be one. */
    const char *quote = strstr(error, ", with args");
    int length = quote ? (int)(quote - error) : PROBLEM_TEXT_BYTES;
    return refuse(problem, ERROR_DENIED, "it says \"%.*s\"", length, error);
}

static struct reply_handler take_oldest(struct channel *channel)
{
    struct pending *oldest = channel->pending;
    struct reply_handler handler = oldest->handler;
    DL_DELETE(channel->pending, oldest);
    free(oldest);
    if (--channel->pending_count > 0)
        timer_start(channel->silence, channel->options.patience_ms);
    else
        evtimer_del(channel->silence);
    return handler;
}

static bool hand_on(struct channel *channel, const redisReply *reply, struct problem *problem)
{
    if (!check_reply(channel, reply, problem))
        return false;
    struct reply_handler handler = take_oldest(channel);
    if (handler.call)
        handler.call(handler.context, handler.tag, reply);
    return true;
}

static bool read_replies(struct channel *channel, struct problem *problem)
{
    redisContext *redis = channel->redis;
    if (redisBufferRead(redis) != REDIS_OK)
        return refuse(problem, ERROR_STORAGE, "%s", redis->errstr);
    for (;;) {
        void *reply;
        if (redisGetReplyFromReader(redis, &reply) != REDIS_OK)
            return refuse(problem, ERROR_SYNTAX, "its reply cannot be read: %s", redis->errstr);
        if (!reply)
            break;
        bool is_sound = hand_on(channel, reply, problem);
        freeReplyObject(reply);
        if (!is_sound)
            return false;
    }
    if (redis->reader->len - redis->reader->pos > MAX_REPLY_BYTES)
        return refuse(problem, ERROR_TOO_LONG, "it sent a reply of over %d bytes", MAX_REPLY_BYTES);
    return channel->pending_count <= MAX_PENDING ||
           refuse(problem, ERROR_LIMIT, "it is over %d commands behind", MAX_PENDING);
}

static void on_readable(evutil_socket_t fd, short what, void *channel)
{
    (void)fd;
    (void)what;
    struct problem problem;
    if (!read_replies(channel, &problem))
        fail(channel, problem.text);
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct channel *channel = context;
    int is_done;
    if (redisBufferWrite(channel->redis, &is_done) != REDIS_OK)
        fail(channel, channel->redis->errstr);
    else if (!is_done)
        event_add(channel->writable, NULL);
}

static void on_silence(evutil_socket_t fd, short what, void *channel)
{
    (void)fd;
    (void)what;
    fail(channel, "it does not answer");
}

struct channel *channel_open(struct event_base *base, redisContext *redis,
                             struct channel_options options)
{
    struct channel *channel = memory_alloc(1, sizeof *channel);
    channel->options = options;
    channel->redis = redis;
    channel->makers = *redis->reader->fn;
    channel->make_any_array = channel->makers.createArray;
    channel->makers.createArray = make_short_array;
    redis->reader->fn = &channel->makers;
    redis->reader->privdata = channel;
    channel->readable = event_new(base, redis->fd, EV_READ | EV_PERSIST, on_readable, channel);
    channel->writable = event_new(base, redis->fd, EV_WRITE, on_writable, channel);
    channel->silence = evtimer_new(base, on_silence, channel);
    event_add(channel->readable, NULL);
    return channel;
}

void channel_close(struct channel *channel)
{
    if (!channel)
        return;
    while (channel->pending)
        take_oldest(channel);
    event_free(channel->readable);
    event_free(channel->writable);
    event_free(channel->silence);
    redisFree(channel->redis);
    free(channel);
}

void channel_send(struct channel *channel, struct reply_handler handler, const char **words)
{
    int count = 0;
    while (words[count])
        count++;
    if (redisAppendCommandArgv(channel->redis, count, words, NULL) != REDIS_OK)
        abort();
    struct pending *pending = memory_alloc(1, sizeof *pending);
    pending->handler = handler;
    DL_APPEND(channel->pending, pending);
    if (channel->pending_count++ == 0)
        timer_start(channel->silence, channel->options.patience_ms);
    event_add(channel->writable, NULL);
}

void channel_drain(struct channel *channel, int patience_ms)
{
    struct pending *pending;
    DL_FOREACH (channel->pending, pending)
        pending->handler = NO_HANDLER;
    int64_t end_ms = now_ms() + patience_ms;
    for (int64_t left_ms; channel->pending && (left_ms = end_ms - now_ms()) > 0;) {
        int is_done;
        if (redisBufferWrite(channel->redis, &is_done) != REDIS_OK)
            return;
        short events = is_done ? POLLIN : POLLIN | POLLOUT;
        poll(&(struct pollfd){channel->redis->fd, .events = events}, 1, (int)left_ms);
        if (!read_replies(channel, &(struct problem){0}))
            return;
    }
}
