/* A process's tie to Redis, which mends itself and logs what befalls it. It has one connection for
 * commands, and one that waits on a list: its inbox. Nothing but redis_link_close waits. */
#pragma once

#include "server/ai/remote/redis_connection.h"
#include "server/config/redis_url.h"

struct redis_link_options {
    struct redis_url url;
    int timeout_ms;
    const char *inbox; /* lent */
    void (*on_up)(void *context);
    void (*on_down)(void *context); /* whatever was sent or asked for is forgotten */
    /* The bytes are lent, end with a NUL and may be changed. */
    void (*on_message)(void *context, char *bytes, size_t length);
    void *context;
};

struct redis_link;

struct redis_link *redis_link_open(struct event_base *base,
                                   const struct redis_link_options *options);

/* Gives what was sent a moment to arrive. It makes no callback. */
void redis_link_close(struct redis_link *link);

bool redis_link_is_up(const struct redis_link *link);

/* These two do nothing while the link is down. */

void redis_link_send(struct redis_link *link, struct reply_handler handler, const char **words);

/* Asks for one message from the inbox, however long it takes to come. Requests add up. */
void redis_link_receive(struct redis_link *link);
