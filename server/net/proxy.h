/* server.proxy_socket: a Unix socket where each connection begins with a PROXY header, and then
 * joins the network under the address that it names. */
#pragma once

#include "server/net/network.h"

struct proxy;

struct proxy *proxy_open(struct network *network, const char *path, struct problem *problem);

/* Removes the socket. NULL is ignored. */
void proxy_close(struct proxy *proxy);
