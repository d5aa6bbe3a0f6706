/* The real fiveline-ssh before a real server, and OpenSSH's client to reach it with. */
#pragma once

#include "tests/support/server.h"
#include "tests/support/test.h"

struct test_gateway {
    struct test_server server; /* its folder holds the gateway's ssh/ and ssh-log too */
    struct process process;
    char port[sizeof "65535"];
};

/* `options` are from ARGV, or NULL. A NULL program is the usual one. */
struct test_gateway gateway_start(const char *program, const char *const *options);

/* Starts the halted server again. */
void gateway_restart_server(struct test_gateway *gateway);

/* With SIGTERM, after which the exit must be clean. gateway_stop does it if need be. */
void gateway_halt(struct test_gateway *gateway);
void gateway_stop(struct test_gateway *gateway);

struct path gateway_path(const struct test_gateway *gateway, const char *name);

/* Returns once the log has that text. The caller frees the log. */
struct buffer gateway_await_log(const struct test_gateway *gateway, const char *part);

/* Makes a key pair, and returns the private key's path. */
struct path gateway_make_key(const struct test_gateway *gateway, const char *name);

struct ssh_line {
    const char *argv[40];
};

/* ssh with none of this user's keys or settings. `more`, from ARGV or NULL, follows the host: first
 * options, such as -i, and then any command. */
struct ssh_line ssh_line(const char *port, const char *user, const char *const *more);

/* Fills in at most `room` of a process's children, and returns how many. */
int find_children(pid_t parent, pid_t *children, int room);
