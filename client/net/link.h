/* One connection to a server, carrying lines. Only looking up the host's name ever blocks.
 * A zeroed link is closed. */
#pragma once

#include <poll.h>
#include <stdint.h>

#include "client/net/tls.h"
#include "common/protocol/address.h"

struct endpoint {
    struct address address; /* an empty host is this machine */
    bool uses_tls;
    char fingerprint[FINGERPRINT_BYTES]; /* empty unless pinned */
};

enum link_state { LINK_CLOSED, LINK_CONNECTING, LINK_SECURING, LINK_OPEN };

struct link {
    enum link_state state;
    struct endpoint endpoint;
    struct addrinfo *addresses;
    const struct addrinfo *untried;
    int fd;
    struct tls *tls;
    bool is_loopback;
    int64_t deadline_ms; /* by which link_advance must be called, or 0 */
    struct buffer input;
    size_t taken; /* how much of the input has been handed out */
    struct buffer output;
    struct problem problem; /* why it closed */
};

/* Starts to connect, dropping any earlier connection. It may be closed again at once. */
void link_connect(struct link *link, const struct endpoint *endpoint);

/* Drops the connection, and whatever has not been taken. */
void link_free(struct link *link);

/* What to poll for; its fd is negative when the link is closed. */
struct pollfd link_interest(const struct link *link);

/* Does whatever can be done without waiting. */
void link_advance(struct link *link);

/* Adds the line's end. */
void link_write_line(struct link *link, const char *line);

/* The next whole line, made clean. Lines that arrived before the link closed are still given. */
bool link_take_line(struct link *link, struct buffer *line);
bool link_has_line(const struct link *link);
