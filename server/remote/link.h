/* A process's tie to Redis, which mends itself and logs what befalls it. It has one connection for
 * commands, and one that waits on a list: its inbox. Nothing but link_close waits. */
#pragma once

#include "server/config/redis_url.h"
#include "server/remote/channel.h"

struct link_options {
    struct redis_url url;
    int timeout_ms;
    const char *inbox; /* lent */
    void (*on_up)(void *context);
    void (*on_down)(void *context); /* whatever was sent or asked for is forgotten */
    /* The bytes are lent, end with a NUL and may be changed. */
    void (*on_message)(void *context, char *bytes, size_t length);
    void *context;
};

struct link;

struct link *link_open(struct event_base *base, const struct link_options *options);

/* Gives what was sent a moment to arrive. It makes no callback. */
void link_close(struct link *link);

bool link_is_up(const struct link *link);

/* These two do nothing while the link is down. */

void link_send(struct link *link, struct reply_handler handler, const char **words);

/* Asks for one message from the inbox, however long it takes to come. Requests add up. */
void link_receive(struct link *link);
