/* Servers that use Redis, and their workers. Each has one thinking thread. */
#pragma once

#include "tests/e2e/remote/redis.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define PASSWORD "sesame"

/* With this timeout, nothing falls back because the test's machine is busy. */
enum { NEVER_TIMES_OUT_MS = 60000 };

struct host {
    struct test_server server;
    int metrics_port;
    struct peer ann;
    int lobby; /* the game between AIs that ann watches, or 0 */
};

struct host host_start(const char *url, int timeout_ms, int move_ms);
void host_stop(struct host *host);

/* The sum of the metrics whose names and labels start with "fiveline_" and this. */
int host_metric(const struct host *host, const char *name);
void host_await_metric(const struct host *host, const char *name, int value);
#define FALLBACKS(cause) "worker_fallbacks_total{cause=\"" cause "\"}"

/* Seats two AIs. The arguments are the keys of CREATE and ADDAI. */
void host_open_game(struct host *host, const char *settings, const char *first, const char *second);

/* The next move's line; NULL if the game has ended instead, which must be on the board. */
const char *host_next_move(struct host *host);

struct test_worker {
    struct process process;
    struct path folder; /* holds log */
};

struct test_worker worker_start(const char *url);

/* After any signal but SIGKILL, the exit must be clean. Returns the jobs that it says it answered.
 */
int worker_stop(struct test_worker *worker, int signal_number);

/* Waits for the text to be in a server's or worker's log, which must never show the password. */
void await_log(const struct path *folder, const char *part);
