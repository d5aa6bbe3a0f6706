/* One socket to a server, carrying lines. Only looking up the host's name ever blocks. */
#pragma once

#include "client/config/endpoint.h"
#include "common/sys/loop.h"
#include "common/sys/transport.h"

/* Both are called from the loop, never from a function below, and may use the link freely. */
struct link_handler {
    void *context;

    /* The line is clean text, and may be changed. False keeps the next for the loop's next turn. */
    bool (*on_line)(void *context, struct buffer *line);

    /* After the last line that arrived. */
    void (*on_close)(void *context, const struct problem *why);
};

enum link_state {
    LINK_CLOSED,
    LINK_BROKEN, /* closed, and the handler is yet to hear of it */
    LINK_CONNECTING,
    LINK_SECURING,
    LINK_OPEN,
};

struct link {
    struct link_handler handler;
    struct event *event;
    enum link_state state;
    struct endpoint endpoint;
    struct addrinfo *addresses;
    const struct addrinfo *untried;
    struct transport transport;
    bool is_loopback;
    bool has_heard;      /* a line */
    int64_t deadline_ms; /* when the server's silence ends the link, or 0 */
    struct buffer input;
    size_t taken; /* how much of the input has been handed out */
    struct buffer output;
    struct problem why_broken;
};

void link_init(struct link *link, struct event_base *base, struct link_handler handler);
void link_destroy(struct link *link);

/* Drops any earlier socket. The server is expected to speak first. */
void link_connect(struct link *link, const struct endpoint *endpoint);

/* The same, with a socket that is connected within this machine, or with -1 and errno. */
void link_adopt(struct link *link, int fd);

/* Closes the socket and forgets its unread lines. The handler hears nothing. */
void link_drop(struct link *link);

/* Adds the line's end. */
void link_write_line(struct link *link, const char *line);

/* From now on the server may be silent only for a while or, with false, as long as it likes. */
void link_expect_answer(struct link *link, bool is_expected);

/* Whether nobody on the way can read what is sent. */
static inline bool link_is_confidential(const struct link *link)
{
    return link->is_loopback || link->endpoint.uses_tls;
}
