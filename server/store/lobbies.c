#include "server/store/lobbies.h"

#include "common/base/buffer.h"

void lobbies_open(struct database *database, int64_t lobby_id, const char *header)
{
    database_run(database, "INSERT INTO lobbies (id, opening) VALUES (?, ?)",
                 WITH(number(lobby_id), text(header)));
    database_run(database, "UPDATE server SET last_lobby = max(last_lobby, ?)",
                 WITH(number(lobby_id)));
}

void lobbies_append(struct database *database, int64_t lobby_id, const char *changes)
{
    database_run(database, "INSERT INTO journal (lobby, events) VALUES (?, ?)",
                 WITH(number(lobby_id), text(changes)));
}

void lobbies_note_game(struct database *database, int64_t game_id)
{
    database_run(database, "UPDATE server SET last_game = max(last_game, ?)",
                 WITH(number(game_id)));
}

#define ENTRY_IS_NEEDED                                                                            \
    "EXISTS (SELECT 1 FROM lobbies WHERE lobbies.id = journal.lobby AND first_entry <= "           \
    "journal.id)"

/* Looks at the next entries, going round and round, and deletes those that are not needed. Three
 * for each one that has just been left behind keeps the dead to about a third. */
static void sweep(struct database *database, int64_t entries_left_behind)
{
    int64_t from = database_scalar(database, "SELECT swept FROM server", NULL);
    int64_t to = database_scalar(database,
                                 "SELECT id FROM journal WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                                 WITH(number(from), number(3 * entries_left_behind)));
    database_run(database, "DELETE FROM journal WHERE id > ? AND id <= ? AND NOT " ENTRY_IS_NEEDED,
                 WITH(number(from), number(to ? to : INT64_MAX)));
    database_run(database, "UPDATE server SET swept = ?", WITH(number(to)));
}

void lobbies_close(struct database *database, int64_t lobby_id, int64_t entries)
{
    database_run(database, "DELETE FROM lobbies WHERE id = ?", WITH(number(lobby_id)));
    sweep(database, entries);
}

void lobbies_start_afresh(struct database *database, int64_t lobby_id, const char *changes,
                          int64_t entries)
{
    lobbies_append(database, lobby_id, changes);
    database_run(database, "UPDATE lobbies SET first_entry = last_insert_rowid() WHERE id = ?",
                 WITH(number(lobby_id)));
    sweep(database, entries);
}

static bool read_rows(struct database *database, const char *sql, lobbies_reader *read,
                      void *context)
{
    struct buffer copy = {0};
    bool sound = true;
    database_query(database, sql, NULL);
    while (sound && database_next_row(database)) {
        buffer_clear(&copy);
        buffer_add(&copy, database_text(database, 1));
        sound = read(context, database_number(database, 0), copy.bytes);
    }
    buffer_free(&copy);
    return sound;
}

bool lobbies_read(struct database *database, lobbies_reader *read_header,
                  lobbies_reader *read_changes, void *context)
{
    return read_rows(database, "SELECT id, opening FROM lobbies ORDER BY id", read_header,
                     context) &&
           read_rows(database,
                     "SELECT lobby, events FROM journal WHERE " ENTRY_IS_NEEDED " ORDER BY id",
                     read_changes, context);
}
