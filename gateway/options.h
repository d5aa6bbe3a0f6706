/* fiveline-ssh's command line. Texts point into it. */
#pragma once

#include "common/protocol/address.h"

extern const char GATEWAY_HELP[];

struct gateway_options {
    bool wants_help;
    bool wants_version;
    struct address listen;
    struct address address; /* what guests know the gateway as; the host or the port may be unset */
    const char *server;
    const char *data;
    bool is_hosted;
    int guests;
    int per_address; /* 0 for no limit of any kind by address */
    int identities;
    int idle_seconds;
    int patience_seconds;
};

bool gateway_options_parse(struct gateway_options *options, int argc, char **argv,
                           struct problem *problem);
