/* A real Redis on a free loopback port, which saves nothing. It has a Unix socket too. */
#pragma once

#include <hiredis.h>

#include "tests/support/redis_server.h"

struct redis {
    struct process process;
    struct path folder;
    struct path socket;
    int port;
    int port_holder; /* keeps the port ours while Redis is down */
    redisContext *client;
    struct value url; /* with no credentials */
};

/* `lines` are added to its configuration. */
struct redis redis_start(const char *lines);
void redis_kill(struct redis *redis);
void redis_restart(struct redis *redis);
void redis_stop(struct redis *redis);

/* A command in hiredis's format. Returns its string or number, or the last of its array; "" for
 * nil. An error fails the test. */
struct value redis_ask(struct redis *redis, const char *format, ...);

/* Takes the list's first item, waiting for one if need be. */
struct value redis_await(struct redis *redis, const char *list);
