/* What HELLO, RESUME and LOGIN share. */
#pragma once

#include "server/command/command_job.h"
#include "server/command/secrets.h"

struct login {
    struct command_job job;
    struct stored_player player;
    struct token token;
    char peer[PEER_ADDRESS_BYTES];
};

/* Its `finish` makes the session that player, and replies. The caller gives it a `run`. */
struct login *login_new(const struct session *session, struct token token);

/* For `run`: false if the player is banned. */
bool login_check_allowed(struct login *login, struct database *database);
