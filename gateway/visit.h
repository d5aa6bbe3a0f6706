/* One connection, from its first byte to its last, in a process of its own. */
#pragma once

#include <libssh/server.h>

#include "gateway/identity.h"
#include "gateway/options.h"

struct visit_setup {
    const struct gateway_options *options;
    struct identity_store identities;
    ssh_bind bind;
    int fd;
    const char *peer; /* for the log */

    /* A socket to the gateway. It gets a byte once the client runs, and its end ends the visit. */
    int gateway_fd;
};

/* The process must exit when this returns. */
void visit_run(const struct visit_setup *setup);
