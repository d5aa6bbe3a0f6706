/* The test's end of a socket or pipe that carries lines. Whatever waits fails the test after
 * PATIENCE_MS. A returned line lasts until the peer's next call. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buffer.h"

struct peer {
    int fd;
    struct buffer unread;
    struct buffer line;
    struct buffer seen; /* every line since the last peer_ask */
};

/* Connects to a loopback port, and reads nothing yet. */
struct peer peer_connect(int port);

/* The same, from another loopback address such as 127.0.0.2. */
struct peer peer_connect_from(const char *host, int port);

/* Connects, and says HELLO. The token is in peer.line. */
struct peer peer_enter(int port, const char *name);

void peer_close(struct peer *peer);

void peer_send_bytes(struct peer *peer, const void *bytes, size_t length);

/* Adds the line's end. */
__attribute__((format(printf, 2, 3))) void peer_send(struct peer *peer, const char *format, ...);

/* The next line, or NULL when the other end has closed. */
const char *peer_read(struct peer *peer);

/* Reads up to the first line that starts so. */
__attribute__((format(printf, 2, 3))) const char *peer_await(struct peer *peer, const char *format,
                                                             ...);

/* Sends a command and returns its reply, OK or ERR. What came before that is in peer_seen. */
__attribute__((format(printf, 2, 3))) const char *peer_ask(struct peer *peer, const char *format,
                                                           ...);

/* As peer_ask, and fails the test unless the reply is OK. */
__attribute__((format(printf, 2, 3))) const char *peer_must(struct peer *peer, const char *format,
                                                            ...);

const char *peer_seen(const struct peer *peer);

struct value {
    char text[256];
};

/* The value after the first " key=" in some lines; fails the test if there is none. */
struct value value_of(const char *lines, const char *key);
int number_of(const char *lines, const char *key);
