/* A guest is someone who plays through fiveline-ssh, on a machine that is not theirs. They may use
 * only the commands and options whose rows say so, and reach only the gateway's server. */
#pragma once

#include "common/protocol/address.h"

struct guest {
    struct address gateway;
    const char *return_user; /* NAME+CODE; NULL for a guest who is known by their key */
};

/* Reads what the gateway has put in the environment. */
bool guest_read(struct guest *guest, struct problem *problem);

/* Has the gateway connect to the server, which takes a moment. -1, with errno set, if it cannot. */
int guest_dial(void);

/* Describes the refusal, and is false. */
bool guest_refuse(struct problem *problem, const char *prefix, const char *what);
