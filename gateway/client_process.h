/* A guest's client: fiveline in guest mode, on a pty or a socket, with arguments and an environment
 * that are built from nothing. common/protocol/gateway.h is the agreement with it. */
#pragma once

#include <sys/types.h>

#include "gateway/channel.h"
#include "gateway/grammar.h"

struct client_plan {
    const struct wish *wish;
    const char *arguments[MAX_COMMAND_ARGUMENTS + 1];
    char name[NAME_BYTES];
    const char *home;
    const char *return_user; /* may be NULL */
    const char *gateway;
};

struct client_process {
    pid_t pid;
    int fd;      /* its input and output; never blocks */
    int dial_fd; /* readable when it wants a connection to the server */
};

/* False, with errno set, if the system has no pty or process to give. */
bool client_process_start(struct client_process *client, const struct client_plan *plan);

/* Kills it unless it has ended, and returns its exit status as a shell would. */
int client_process_reap(struct client_process *client);
