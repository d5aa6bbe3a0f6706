/* Thousands of loopback connections on one thread. Each is told which line to expect; waiting for
 * one reads for them all. An error from the server, or a long silence, ends the program. */
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"

struct client_set {
    int epoll_fd;
    struct bench_client *clients;
};

struct bench_client {
    struct client_set *set;
    int fd;
    struct buffer unfinished_line;
    char expected[48]; /* how the line starts */
    int expected_count;
    struct buffer line; /* the last one that was expected */
    int64_t heard_ns;   /* when that came */
    struct bench_client *prev;
    struct bench_client *next;
};

struct client_set client_set_open(void);

/* Drops those that are left. */
void client_set_close(struct client_set *set);

/* Reads whatever comes until then. */
void client_set_read_until(struct client_set *set, int64_t until_ns);

struct bench_client *bench_client_connect(struct client_set *set, int port);
void bench_client_change_set(struct bench_client *client, struct client_set *set);

/* Resets the connection, so that its port is free at once, and frees the client. */
void bench_client_drop(struct bench_client *client);

/* One write, with no line end added. */
__attribute__((format(printf, 2, 3))) void bench_client_send(struct bench_client *client,
                                                             const char *format, ...);

/* So many lines that start so. */
__attribute__((format(printf, 3, 4))) void bench_client_expect(struct bench_client *client,
                                                               int count, const char *format, ...);

/* Returns the last of the expected lines. */
const char *bench_client_wait(struct bench_client *client);
