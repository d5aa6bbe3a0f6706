/* Servers that use Redis, and their workers. Each has one thinking thread. */
#pragma once

#include "tests/e2e/remote/redis.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define PASSWORD "sesame"

/* With this timeout, nothing falls back because the test's machine is busy. */
enum { NEVER_TIMES_OUT_MS = 60000 };

struct game_server {
    struct test_server server;
    int metrics_port;
    struct peer ann;
    int lobby; /* the game between AIs that ann watches, or 0 */
};

struct game_server game_server_start(const char *url, int timeout_ms, int move_ms);
void game_server_stop(struct game_server *game_server);

/* The sum of the metrics whose names and labels start with "fiveline_" and this. */
int game_server_metric(const struct game_server *game_server, const char *name);
void game_server_await_metric(const struct game_server *game_server, const char *name, int value);
#define FALLBACKS(cause) "worker_fallbacks_total{cause=\"" cause "\"}"

/* Seats two AIs. The arguments are the keys of CREATE and ADDAI. */
void game_server_open_game(struct game_server *game_server, const char *settings, const char *first,
                           const char *second);

/* The next move's line; NULL if the game has ended instead, which must be on the board. */
const char *game_server_next_move(struct game_server *game_server);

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
