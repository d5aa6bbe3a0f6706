#include "server/store/history.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/text/text.h"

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

static void index_old_games(struct store_job *job, struct database *database)
{
    (void)job;
    /* Each row, as it is put back, fires the trigger. */
    if (database_run(database,
                     "UPDATE server SET games_are_indexed = 1 WHERE NOT games_are_indexed", NULL))
        database_run(database, "INSERT OR REPLACE INTO participants SELECT * FROM participants",
                     NULL);
}

static void free_job(struct job *job)
{
    free(job);
}

void history_index_old_games(struct store *store)
{
    struct store_job job = {{.done = free_job}, index_old_games, .writes = true};
    store_submit(store, memory_copy(&job, 1, sizeof job));
}

void history_read_page(struct database *database, int64_t player, int64_t viewer,
                       int64_t before_game, struct history_page *page)
{
    /* The public games and the shared ones are each read in order, and merged. */
    database_query(database,
                   "SELECT game, ended, summary FROM visible_games JOIN games ON id = game"
                   " WHERE player = ?2 AND viewer = 0 AND game < ?3 UNION ALL"
                   " SELECT game, ended, summary FROM visible_games JOIN games ON id = game"
                   " WHERE player = ?2 AND viewer = ?1 AND game < ?3 ORDER BY game DESC",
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
    if (!database_find(database,
                       "SELECT record, NOT private OR EXISTS (SELECT 1 FROM participants"
                       " WHERE player = ?1 AND game = ?2) FROM games WHERE id = ?2",
                       WITH(number(viewer), number(game))))
        return refuse(problem, ERROR_NOT_FOUND, "there is no finished game %" PRId64, game);
    if (viewer != HISTORY_ANY_VIEWER && !database_number(database, 1))
        return refuse(problem, ERROR_DENIED, "game %" PRId64 " was private", game);
    buffer_add(record, database_text(database, 0));
    return true;
}
