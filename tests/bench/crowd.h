/* Thousands of loopback connections on one thread. Each is told which line to expect; waiting for
 * one reads for them all. An error from the server, or a long silence, ends the program. */
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"

struct crowd {
    int epoll_fd;
    struct client *clients;
};

struct client {
    struct crowd *crowd;
    int fd;
    struct buffer unfinished_line;
    char expected[48]; /* how the line starts */
    int expected_count;
    struct buffer line; /* the last one that was expected */
    int64_t heard_ns;   /* when that came */
    struct client *prev;
    struct client *next;
};

struct crowd crowd_open(void);

/* Drops those that are left. */
void crowd_close(struct crowd *crowd);

/* Reads whatever comes until then. */
void crowd_read_until(struct crowd *crowd, int64_t until_ns);

struct client *client_connect(struct crowd *crowd, int port);
void client_change_crowd(struct client *client, struct crowd *crowd);

/* Resets the connection, so that its port is free at once, and frees the client. */
void client_drop(struct client *client);

/* One write, with no line end added. */
__attribute__((format(printf, 2, 3))) void client_send(struct client *client, const char *format,
                                                       ...);

/* So many lines that start so. */
__attribute__((format(printf, 3, 4))) void client_expect(struct client *client, int count,
                                                         const char *format, ...);

/* Returns the last of the expected lines. */
const char *client_wait(struct client *client);
