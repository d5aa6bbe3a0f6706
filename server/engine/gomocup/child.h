/* Another program, spoken to in lines. Whatever it does, no call outlasts its limits. The caller
 * must ignore or block SIGPIPE. The program is killed if the thread that started it ends. */
#pragma once

#include <sys/types.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "server/engine/generic/limits.h"

struct child {
    pid_t pid; /* 0 when none is running */
    int input;
    int output;
    struct buffer unread;
    struct buffer line;
    size_t bytes_since_asked;
};

/* The command is split at spaces outside quotes, with no shell. Standard error is discarded. */
bool child_start(struct child *child, const char *command, struct problem *problem);

/* Whether the command's program exists and may be run. Nothing is started. */
bool child_check_command(const char *command, struct problem *problem);

/* A problem's sentence has the program as its unspoken subject: "crashed with signal 11". */
bool child_send(struct child *child, const char *text, const struct limits *limits,
                struct problem *problem);

/* The next line without its end, valid until the next call; NULL on failure. */
const char *child_read(struct child *child, const struct limits *limits, struct problem *problem);

/* Gives it so long to exit, then kills it and all that it started. Harmless if none is running. */
void child_end(struct child *child, int grace_ms);
