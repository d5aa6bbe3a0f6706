#include "server/ai/remote/redis_connection.h"

#include <event2/event.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/problem.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"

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

struct redis_connection {
    struct redis_connection_options options;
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
    const struct redis_connection *connection = task->privdata;
    return count <= MAX_REPLY_ELEMENTS ? connection->make_any_array(task, count) : NULL;
}

static void fail(struct redis_connection *connection, const char *why)
{
    struct problem copy; /* since closing frees hiredis's text */
    problem_describe(&copy, ERROR_STORAGE, "%s", why);
    connection->options.on_failure(connection->options.context, copy.text);
}

/* A transaction's errors are among its elements. */
static const char *find_error(const redisReply *reply)
{
    for (size_t i = 0; reply->type == REDIS_REPLY_ARRAY && i < reply->elements; i++)
        if (reply->element[i]->type == REDIS_REPLY_ERROR)
            return reply->element[i]->str;
    return reply->type == REDIS_REPLY_ERROR ? reply->str : NULL;
}

static bool check_reply(const struct redis_connection *connection, const redisReply *reply,
                        struct problem *problem)
{
    const char *error = find_error(reply);
    if (!error)
        return connection->pending || refuse(problem, ERROR_SYNTAX, "it spoke without being asked");
    /* Redis quotes the arguments of a command that it does not know, and AUTH may be one. */
    const char *quote = strstr(error, ", with args");
    int length = quote ? (int)(quote - error) : PROBLEM_TEXT_BYTES;
    return refuse(problem, ERROR_DENIED, "it says \"%.*s\"", length, error);
}

static struct reply_handler take_oldest(struct redis_connection *connection)
{
    struct pending *oldest = connection->pending;
    struct reply_handler handler = oldest->handler;
    DL_DELETE(connection->pending, oldest);
    free(oldest);
    if (--connection->pending_count > 0)
        timer_start(connection->silence, connection->options.timeout_ms);
    else
        evtimer_del(connection->silence);
    return handler;
}

static bool hand_on(struct redis_connection *connection, const redisReply *reply,
                    struct problem *problem)
{
    if (!check_reply(connection, reply, problem))
        return false;
    struct reply_handler handler = take_oldest(connection);
    if (handler.call)
        handler.call(handler.context, handler.tag, reply);
    return true;
}

static bool read_replies(struct redis_connection *connection, struct problem *problem)
{
    redisContext *redis = connection->redis;
    if (redisBufferRead(redis) != REDIS_OK)
        return refuse(problem, ERROR_STORAGE, "%s", redis->errstr);
    for (;;) {
        void *reply;
        if (redisGetReplyFromReader(redis, &reply) != REDIS_OK)
            return refuse(problem, ERROR_SYNTAX, "its reply cannot be read: %s", redis->errstr);
        if (!reply)
            break;
        bool is_sound = hand_on(connection, reply, problem);
        freeReplyObject(reply);
        if (!is_sound)
            return false;
    }
    if (redis->reader->len - redis->reader->pos > MAX_REPLY_BYTES)
        return refuse(problem, ERROR_TOO_LONG, "it sent a reply of over %d bytes", MAX_REPLY_BYTES);
    return connection->pending_count <= MAX_PENDING ||
           refuse(problem, ERROR_LIMIT, "it is over %d commands behind", MAX_PENDING);
}

static void on_readable(evutil_socket_t fd, short what, void *connection)
{
    (void)fd;
    (void)what;
    struct problem problem;
    if (!read_replies(connection, &problem))
        fail(connection, problem.text);
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct redis_connection *connection = context;
    int is_done;
    if (redisBufferWrite(connection->redis, &is_done) != REDIS_OK)
        fail(connection, connection->redis->errstr);
    else if (!is_done)
        event_add(connection->writable, NULL);
}

static void on_silence(evutil_socket_t fd, short what, void *connection)
{
    (void)fd;
    (void)what;
    fail(connection, "it does not answer");
}

struct redis_connection *redis_connection_open(struct event_base *base, redisContext *redis,
                                               struct redis_connection_options options)
{
    struct redis_connection *connection = memory_alloc(1, sizeof *connection);
    connection->options = options;
    connection->redis = redis;
    connection->makers = *redis->reader->fn;
    connection->make_any_array = connection->makers.createArray;
    connection->makers.createArray = make_short_array;
    redis->reader->fn = &connection->makers;
    redis->reader->privdata = connection;
    connection->readable =
        event_new(base, redis->fd, EV_READ | EV_PERSIST, on_readable, connection);
    connection->writable = event_new(base, redis->fd, EV_WRITE, on_writable, connection);
    connection->silence = evtimer_new(base, on_silence, connection);
    event_add(connection->readable, NULL);
    return connection;
}

void redis_connection_close(struct redis_connection *connection)
{
    if (!connection)
        return;
    while (connection->pending)
        take_oldest(connection);
    event_free(connection->readable);
    event_free(connection->writable);
    event_free(connection->silence);
    redisFree(connection->redis);
    free(connection);
}

void redis_connection_send(struct redis_connection *connection, struct reply_handler handler,
                           const char **words)
{
    int count = 0;
    while (words[count])
        count++;
    if (redisAppendCommandArgv(connection->redis, count, words, NULL) != REDIS_OK)
        memory_exhausted();
    struct pending *pending = memory_alloc(1, sizeof *pending);
    pending->handler = handler;
    DL_APPEND(connection->pending, pending);
    if (connection->pending_count++ == 0)
        timer_start(connection->silence, connection->options.timeout_ms);
    event_add(connection->writable, NULL);
}

void redis_connection_drain(struct redis_connection *connection, int timeout_ms)
{
    struct pending *pending;
    DL_FOREACH (connection->pending, pending)
        pending->handler = NO_HANDLER;
    int64_t end_ms = now_ms() + timeout_ms;
    for (int64_t left_ms; connection->pending && (left_ms = end_ms - now_ms()) > 0;) {
        int is_done;
        if (redisBufferWrite(connection->redis, &is_done) != REDIS_OK)
            return;
        short events = is_done ? POLLIN : POLLIN | POLLOUT;
        poll(&(struct pollfd){connection->redis->fd, .events = events}, 1, (int)left_ms);
        if (!read_replies(connection, &(struct problem){0}))
            return;
    }
}
