#include "server/store/lobbies.h"

#include <sodium.h>
#include <string.h>

#include "common/base/buffer.h"

/* SipHash, keyed by the row's place, so that a row that is lost or moved shows too. This is a
 * stored format. It is never 0, and takes four bytes. */
static int64_t checksum(int64_t lobby_id, int64_t position, const char *text)
{
    unsigned char key[crypto_shorthash_siphash24_KEYBYTES];
    unsigned char hash[crypto_shorthash_siphash24_BYTES];
    for (int i = 0; i < 8; i++) {
        key[i] = (unsigned char)((uint64_t)lobby_id >> 8 * i);
        key[8 + i] = (unsigned char)((uint64_t)position >> 8 * i);
    }
    crypto_shorthash_siphash24(hash, (const unsigned char *)text, strlen(text), key);
    return (hash[0] | 1) | hash[1] << 8 | hash[2] << 16 | (hash[3] & 0x7f) << 24;
}

bool lobbies_check_row(const struct lobby_row *row, int64_t position)
{
    return row->checksum == 0 || row->checksum == checksum(row->lobby_id, position, row->text);
}

void lobbies_open(struct database *database, int64_t lobby_id, const char *header)
{
    database_run(
        database, "INSERT INTO lobbies (id, opening, checksum) VALUES (?, ?, ?)",
        WITH(number(lobby_id), text(header), number(checksum(lobby_id, HEADER_POSITION, header))));
    database_run(database, "UPDATE server SET last_lobby = max(last_lobby, ?)",
                 WITH(number(lobby_id)));
}

void lobbies_append(struct database *database, int64_t lobby_id, const char *changes,
                    int64_t entries)
{
    database_run(
        database, "INSERT INTO journal (lobby, events, checksum) VALUES (?, ?, ?)",
        WITH(number(lobby_id), text(changes), number(checksum(lobby_id, entries, changes))));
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
    lobbies_append(database, lobby_id, changes, 0);
    database_run(database, "UPDATE lobbies SET first_entry = last_insert_rowid() WHERE id = ?",
                 WITH(number(lobby_id)));
    sweep(database, entries);
}

static void read_rows(struct database *database, const char *sql, lobbies_reader *read,
                      void *context)
{
    struct buffer copy = {0};
    database_query(database, sql, NULL);
    while (database_next_row(database)) {
        buffer_clear(&copy);
        buffer_add(&copy, database_text(database, 1));
        read(context, &(struct lobby_row){database_number(database, 0), copy.bytes,
                                          database_number(database, 2)});
    }
    buffer_free(&copy);
}

void lobbies_read(struct database *database, lobbies_reader *read_header,
                  lobbies_reader *read_changes, void *context)
{
    read_rows(database, "SELECT id, opening, checksum FROM lobbies ORDER BY id", read_header,
              context);
    read_rows(database,
              "SELECT lobby, events, checksum FROM journal WHERE " ENTRY_IS_NEEDED " ORDER BY id",
              read_changes, context);
}
