/* One connection to Redis, on the event loop. hiredis's own asynchronous layer is not used, because
 * it aborts on a reply that nobody asked for, and in Debian 12 it has no timeout. */
#pragma once

#include <hiredis.h>
#include <stdint.h>

struct event_base;

/* The reply is lent, and is no error. The handler may send, but not close. */
struct reply_handler {
    void (*call)(void *context, int64_t tag, const redisReply *reply); /* NULL to ignore it */
    void *context;
    int64_t tag;
};

struct redis_connection_options {
    int timeout_ms; /* for each reply */
    /* After an error, silence or nonsense. It must close the connection. Never called from a send.
     */
    void (*on_failure)(void *context, const char *why);
    void *context;
};

struct redis_connection;

/* Takes over what redis_connect() made. */
struct redis_connection *redis_connection_open(struct event_base *base, redisContext *redis,
                                               struct redis_connection_options options);

/* Handlers that still wait are not called. NULL is ignored. */
void redis_connection_close(struct redis_connection *connection);

/* Queues a command. Its words end with NULL, and are copied. */
void redis_connection_send(struct redis_connection *connection, struct reply_handler handler,
                           const char **words);

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})
#define NO_HANDLER ((struct reply_handler){0})

/* Before closing: waits up to that long for what was queued to be done. It calls no handler. */
void redis_connection_drain(struct redis_connection *connection, int timeout_ms);
