#include "server/store/history.h"

#include <inttypes.h>

#include "common/text/text.h"

/* The viewer is parameter 1. */
#define IS_VISIBLE                                                                                 \
    "(NOT private OR EXISTS (SELECT 1 FROM participants AS own"                                    \
    " WHERE own.player = ?1 AND own.game = games.id))"

void history_add(struct database *database, const struct finished_game *game)
{
    database_run(database, "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?)",
                 WITH(number(game->id), number(game->ended_unix_seconds), number(game->is_private),
                      text(game->summary.bytes), text(game->record.bytes)));
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        if (game->players[seat] != 0)
            database_run(database, "INSERT OR IGNORE INTO participants VALUES (?, ?)",
                         WITH(number(game->players[seat]), number(game->id)));
}

void history_mark_unrated(struct database *database, int64_t game)
{
    database_run(database,
                 "UPDATE games SET summary = replace(summary, ?2, ?3),"
                 " record = replace(record, ?2, ?3) WHERE id = ?1",
                 WITH(number(game), text("rated=yes"), text("rated=no")));
}

void history_read_page(struct database *database, int64_t player, int64_t viewer,
                       int64_t before_game, struct history_page *page)
{
    database_query(database,
                   "SELECT id, ended, summary FROM participants JOIN games ON id = game"
                   " WHERE player = ?2 AND game < ?3 AND " IS_VISIBLE " ORDER BY game DESC",
                   WITH(number(viewer), number(player), number(before_game)));
    for (page->count = 0; page->count < HISTORY_PAGE && database_next_row(database);) {
        struct history_row *row = &page->rows[page->count++];
        row->game = database_number(database, 0);
        row->ended_unix_seconds = database_number(database, 1);
        text_copy(row->summary, sizeof row->summary, database_text(database, 2));
    }
    bool has_more = page->count == HISTORY_PAGE && database_next_row(database);
    page->next = has_more ? page->rows[HISTORY_PAGE - 1].game : 0;
}

bool history_find_record(struct database *database, int64_t game, int64_t viewer,
                         struct buffer *record, struct problem *problem)
{
    if (!database_find(database, "SELECT record, " IS_VISIBLE " FROM games WHERE id = ?2",
                       WITH(number(viewer), number(game))))
        return refuse(problem, ERROR_NOT_FOUND, "there is no finished game %" PRId64, game);
    if (!database_number(database, 1))
        return refuse(problem, ERROR_DENIED, "game %" PRId64 " was private", game);
    buffer_add(record, database_text(database, 0));
    return true;
}
