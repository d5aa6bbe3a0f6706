/* Finished games. A private one is shown only to a viewer who played in it. */
#pragma once

#include "common/base/buffer.h"
#include "common/game/rules.h"
#include "server/store/database.h"

enum { HISTORY_PAGE = 20 };

struct finished_game {
    int64_t id;
    int64_t ended_unix_seconds;
    bool is_private;
    int64_t players[MAX_PLAYERS + 1]; /* by seat; 0 for an AI */
    struct buffer summary;            /* PLAYED's keys */
    struct buffer record;
};

void history_add(struct database *database, const struct finished_game *game);

/* Appends PLAYED lines for the player's games before that one, newest first. Returns where the next
 * page starts, or 0. */
int64_t history_write_page(struct database *database, int64_t player, int64_t viewer,
                           int64_t before_game, struct buffer *out);

bool history_find_record(struct database *database, int64_t game, int64_t viewer,
                         struct buffer *record, struct problem *problem);
