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

/* The ssh command line that leads to a gateway. `user` may be NULL. A command is to follow only
 * with `has_command`, since ssh then has to be asked for a terminal. */
void guest_write_ssh(struct buffer *out, const struct address *gateway, const char *user,
                     bool has_command);

/* Describes the refusal, and is false. */
bool guest_refuse(struct problem *problem, const char *prefix, const char *what);
