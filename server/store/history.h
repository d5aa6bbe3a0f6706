/* Finished games. A private one is shown only to a viewer who played in it. */
#pragma once

#include "common/base/buffer.h"
#include "common/game/rules.h"
#include "server/store/store.h"

/* A summary has room for eight of the longest names. */
enum { HISTORY_PAGE = 20, HISTORY_SUMMARY_BYTES = 1024 };

struct finished_game {
    int64_t id;
    int64_t ended_unix_seconds;
    bool is_private;
    int64_t players[MAX_PLAYERS + 1]; /* by seat; 0 for an AI */
    struct buffer summary;            /* its settings, players and result, as text */
    struct buffer record;
};

void history_add(struct database *database, const struct finished_game *game);

void history_mark_unrated(struct database *database, int64_t game);

/* At start-up: lists the games that an older version stored. If they are damaged, the store says
 * so, and they are left for the next start. */
void history_index_old_games(struct store *store);

struct history_page {
    struct history_row {
        int64_t game;
        int64_t ended_unix_seconds;
        char summary[HISTORY_SUMMARY_BYTES];
    } rows[HISTORY_PAGE];
    int count;
    int64_t next; /* where the next page starts, or 0 */
};

/* The player's games before that one, newest first. */
void history_read_page(struct database *database, int64_t player, int64_t viewer,
                       int64_t before_game, struct history_page *page);

enum { HISTORY_ANY_VIEWER = -1 }; /* for a caller who has checked */

bool history_find_record(struct database *database, int64_t game, int64_t viewer,
                         struct buffer *record, struct problem *problem);
