/* A fiveline-ssh that a host starts beside their server. Once it is let go it takes no more guests,
 * and exits with the last of them. */
#pragma once

#include "client/net/local_server.h"
#include "client/net/service.h"

/* Zeroed while there is none. */
struct local_gateway {
    struct service service;
    char key[SERVICE_LINE_BYTES]; /* its fingerprint */
};

/* With no `listen` it is on the server's host, at the usual port or else any that is free. */
bool local_gateway_start(struct local_gateway *gateway, const struct local_server *server,
                         const char *listen, struct problem *problem);

void local_gateway_let_go(struct local_gateway *gateway);
