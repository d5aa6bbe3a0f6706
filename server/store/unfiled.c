#include "server/store/unfiled.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/memory.h"

void unfiled_add(struct database *database, const struct finished_game *game)
{
    struct buffer players = {0};
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        buffer_printf(&players, "%" PRId64 " ", game->players[seat]);
    database_run(database, "INSERT OR REPLACE INTO unfiled_games VALUES (?, ?, ?, ?, ?, ?)",
                 WITH(number(game->id), number(game->ended_unix_seconds), number(game->is_private),
                      text(game->summary.bytes), text(game->record.bytes), text(players.bytes)));
    buffer_free(&players);
}

static struct finished_game game_in_row(const struct database *database)
{
    struct finished_game game = {.id = database_number(database, 0),
                                 .ended_unix_seconds = database_number(database, 1),
                                 .is_private = database_number(database, 2)};
    buffer_add(&game.summary, database_text(database, 3));
    buffer_add(&game.record, database_text(database, 4));
    char *players = (char *)database_text(database, 5);
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        game.players[seat] = strtoll(players, &players, 10);
    return game;
}

static void run(struct store_job *job, struct database *database)
{
    (void)job;
    while (database_find(database, "SELECT * FROM unfiled_games", NULL)) {
        struct finished_game game = game_in_row(database);
        history_add(database, &game);
        database_run(database, "DELETE FROM unfiled_games WHERE id = ?", WITH(number(game.id)));
        buffer_free(&game.summary);
        buffer_free(&game.record);
    }
}

static void done(struct job *job)
{
    free(job);
}

void unfiled_file_all(struct store *store)
{
    struct store_job *job = memory_alloc(1, sizeof *job);
    *job = (struct store_job){{.done = done}, run, .writes = true};
    store_submit(store, job);
}
