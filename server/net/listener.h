/* Listening sockets for one address, which may stand for an IPv4 and an IPv6 one. */
#pragma once

#include <sys/socket.h>

#include "common/protocol/address.h"

struct event_base;
struct listener;

/* Each function takes the socket over. */
struct listener_owner {
    struct event_base *base;
    void *context;
    void (*accept)(void *context, int fd, const struct sockaddr_storage *peer);
    void (*refuse_at_once)(void *context, int fd, const char *why);
    const char *setting; /* with which the operator chooses where to listen */
};

/* An empty host is every address. */
struct listener *listener_open(const struct listener_owner *owner, const struct address *address,
                               struct problem *problem);

/* On a Unix socket, which has no address. */
struct listener *listener_open_path(const struct listener_owner *owner, const char *path,
                                    struct problem *problem);

/* The first socket's, in numbers, with the port that it really has. */
const struct address *listener_address(const struct listener *listener);

/* The same, for any bound socket. */
struct address listener_name_socket(int fd);

/* NULL is ignored. */
void listener_close(struct listener *listener);
