/* The tables, and the way from every older version of them to this one. */
#pragma once

#include "server/store/database.h"

enum { SERVER_ID_BYTES = 32 + 1 };

/* Makes sure that the file is ours, not newer and not damaged, and only then brings it up to date.
 * A refused file is left untouched. */
bool schema_prepare(struct database *database, struct problem *problem);

/* What a server counts up for ever, and its id. */
struct identity {
    char server_id[SERVER_ID_BYTES];
    int64_t last_lobby_id;
    int64_t last_game_id;
};

void schema_read_identity(struct database *database, struct identity *identity);
