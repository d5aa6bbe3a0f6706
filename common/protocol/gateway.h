/* How fiveline-ssh starts a guest's client: `fiveline --guest [COMMAND]`, with what follows. */
#pragma once

#include "common/protocol/address.h"

/* An argument, so that a client which knows no guest mode refuses to run. */
#define GATEWAY_ARGUMENT "--guest"

/* Environment variables: the gateway as HOST:PORT, and NAME+CODE if the guest has a return code. */
#define GATEWAY_ADDRESS_VARIABLE "FIVELINE_GATEWAY"
#define GATEWAY_RETURN_VARIABLE "FIVELINE_RETURN"

enum {
    /* A Unix socket to the gateway, which answers each byte with a new connection to the server. */
    GATEWAY_FD = 3,

    DEFAULT_SSH_PORT = 5522,
};

/* The ssh command line that leads to a gateway. `user` may be NULL. If a command is to follow, ssh
 * has to be asked for a terminal. */
void gateway_write_ssh(struct buffer *out, const struct address *gateway, const char *user,
                       bool has_command);
