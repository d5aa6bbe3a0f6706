/* The real fivelined, on a free loopback port, with its data and log in a scratch folder. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/scratch.h"

struct test_server {
    struct process process;
    struct path folder; /* holds data/ and log */
    int port;
    char address[32]; /* 127.0.0.1:PORT */
};

/* settings are "section.key=value", as from ARGV(...), or NULL. Unless they say otherwise, AIs are
 * not paced and commands are not rate-limited. */
struct test_server server_start(const char *const *settings);

/* Sends the signal and waits. After any but SIGKILL, the exit must be clean. The data stays. */
void server_halt(struct test_server *server, int signal_number);

/* Starts a halted server again, on the same port and data. */
void server_restart(struct test_server *server, const char *const *settings);

/* Halts it with SIGTERM, if it runs, and removes its folder. */
void server_stop(struct test_server *server);
