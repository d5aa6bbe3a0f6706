#include "tests/e2e/remote/redis.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/test.h"

void redis_restart(struct redis *redis)
{
    redis->process = redis_server_run(&redis->folder);
    redis->client = redisConnectUnix(redis->socket.text);
    assert_int_equal(redis->client->err, 0);
}

struct redis redis_start(const char *lines)
{
    struct redis redis = {.folder = scratch_make()};
    redis.socket = path_join(&redis.folder, "socket");
    redis.port_holder = bind_loopback(&redis.port);
    snprintf(redis.url.text, sizeof redis.url.text, "127.0.0.1:%d", redis.port);

    struct buffer settings = {0};
    buffer_printf(&settings, "bind 127.0.0.1 -::1\nport %d\nunixsocket %s\ndir %s\nsave \"\"\n%s\n",
                  redis.port, redis.socket.text, redis.folder.text, lines);
    scratch_write(&redis.folder, "redis.conf", settings.bytes);
    buffer_free(&settings);
    redis_restart(&redis);
    return redis;
}

void redis_kill(struct redis *redis)
{
    redisFree(redis->client);
    kill(redis->process.pid, SIGKILL);
    process_finish(&redis->process, NULL);
}

void redis_stop(struct redis *redis)
{
    redis_kill(redis);
    close(redis->port_holder);
    scratch_remove(&redis->folder);
}

struct value redis_ask(struct redis *redis, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    redisReply *whole = redisvCommand(redis->client, format, arguments);
    va_end(arguments);
    if (!whole || whole->type == REDIS_REPLY_ERROR)
        fail_because("%s: %s", format, whole ? whole->str : redis->client->errstr);
    const redisReply *reply = whole->elements > 0 ? whole->element[whole->elements - 1] : whole;
    struct value value;
    if (reply->type == REDIS_REPLY_INTEGER)
        snprintf(value.text, sizeof value.text, "%lld", reply->integer);
    else
        snprintf(value.text, sizeof value.text, "%s", reply->str ? reply->str : "");
    freeReplyObject(whole);
    return value;
}

struct value redis_await(struct redis *redis, const char *list)
{
    struct value item = redis_ask(redis, "BLPOP %s %d", list, PATIENCE_MS / 1000);
    if (!item.text[0])
        fail_because("nothing came to %s", list);
    return item;
}
