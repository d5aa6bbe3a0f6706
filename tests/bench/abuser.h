/* Many connections from one loopback address, each repeating a script as fast as it is answered.
 * They have a thread of their own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In a command, $L is the last lobby that was opened, $T the token, and $M a nearly full 100x100
 * board's moves. A command that is refused for its pace is sent again. */
struct abuse {
    const char *name;
    int connections;
    int setups; /* how many times `setup` is run */
    const char *setup[4];
    const char *loop[5];
    bool is_deaf; /* each `loop` command goes on a new connection, which is never read */
};

struct abuse_counts {
    int64_t commands;
    int64_t limited; /* of those */
};

struct abuser;

struct abuser *abuser_start(const struct abuse *abuse, int port);
struct abuse_counts abuser_stop(struct abuser *abuser);
