/* What HELLO, RESUME and the commands about accounts share. */
#pragma once

#include "server/command/command_job.h"
#include "server/command/secrets.h"
#include "server/store/bans.h"

struct login {
    struct command_job job;
    struct stored_player player;
    struct token token; /* the one to give out, or the one that was given */
    struct token code;  /* for a new password */
    bool says_bot;
    int ratings[RULE_COUNT];
    struct ban silence;
    char peer[PEER_ADDRESS_BYTES];
};

/* The caller gives it a `run`. Its `finish` is login_finish. */
struct login *login_new(const struct session *session, struct token token);

/* Makes the session that player, and replies. */
void login_finish(struct command_job *job);

/* For `run`: stores the new token, and the mark of a bot if the command has bot=yes. */
void login_store(struct login *login, struct database *database);

/* For `run`: false if the player is banned. Fills in their silence. */
bool login_check_allowed(struct login *login, struct database *database);
