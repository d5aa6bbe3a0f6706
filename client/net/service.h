/* Starting one of our own programs that listens, in the background, with its log in a file. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "common/protocol/address.h"

enum { SERVICE_LINE_BYTES = 512 };

struct service {
    pid_t pid;
    struct address address; /* where it listens */
    FILE *output;           /* after its first line; for the caller to close */
};

/* Returns once it listens. argv[0] is a bare name, and `what` is such as "a server". */
bool service_start(struct service *service, const char **argv, const char *what,
                   const char *log_path, struct problem *problem);

/* Fills line[SERVICE_LINE_BYTES], without the line's end. */
bool service_read_line(FILE *file, char *line);

/* Returns once it has gone. A pid of 0 is ignored. */
void service_stop(pid_t pid);
