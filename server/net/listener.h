/* Listening sockets for one address, which may stand for an IPv4 and an IPv6 one. */
#pragma once

#include "common/protocol/address.h"
#include "server/net/network.h"

struct listener;

/* An empty host is every address. *tls is read at each connection, so that it can be replaced;
 * tls is NULL for a listener in the clear. */
struct listener *listener_open(struct network *network, const struct address *address,
                               SSL_CTX *const *tls, struct problem *problem);

/* The first socket's, in numbers, with the port that it really has. */
const struct address *listener_address(const struct listener *listener);

/* The same, for any bound socket. */
struct address listener_name_socket(int fd);

/* NULL is ignored. */
void listener_close(struct listener *listener);
