/* What HELLO, RESUME and LOGIN share. */
#pragma once

#include "server/command/errand.h"
#include "server/command/secrets.h"

struct entry {
    struct errand errand;
    struct stored_player player;
    struct token token;
    char origin[ORIGIN_NAME_BYTES];
};

/* Its `finish` makes the session that player, and replies. The caller gives it a `run`. */
struct entry *entry_new(const struct session *session, struct token token);

/* For `run`: false if the player is banned. */
bool entry_check_welcome(struct entry *entry, struct database *database);
