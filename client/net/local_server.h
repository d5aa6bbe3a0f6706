/* A fivelined that the client starts for itself. It outlives a client that crashes, and exits
 * when its last connection closes. */
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "client/net/discovery.h"

struct local_server {
    char folder[PATH_MAX];
    struct address listen;
    bool is_shared; /* for other people, with the usual limits */
    pid_t pid;      /* 0 unless this process started it */
};

/* Where the folder's server says that it listens, and its id. It may have died since. */
bool local_server_find(const struct local_server *server, struct address *address, char *id);

/* Where a shared one has its server.proxy_socket. */
void local_server_add_socket(struct buffer *path, const struct local_server *server);

/* Returns once it listens, at *address. */
bool local_server_start(struct local_server *server, struct address *address,
                        struct problem *problem);

/* Returns once it has gone, if this process started it. */
void local_server_stop(struct local_server *server);

/* Whether that host, to listen on, means every address; whether it is for this machine alone. */
bool host_is_wildcard(const char *host);
bool host_is_loopback(const char *host);
