#include "server/store/players.h"

#include <stdio.h>
#include <stdlib.h>

#define SELECT_PLAYER "SELECT players.id, name, password_hash, bot FROM players "

static bool find(struct database *database, const char *sql, struct parameter key,
                 struct stored_player *player)
{
    if (!database_find(database, sql, WITH(key)))
        return false;
    player->id = database_number(database, 0);
    snprintf(player->name, NAME_BYTES, "%s", database_text(database, 1));
    snprintf(player->password_hash, PASSWORD_HASH_BYTES, "%s", database_text(database, 2));
    player->is_bot = database_number(database, 3);
    return true;
}

bool players_find_by_id(struct database *database, int64_t id, struct stored_player *player)
{
    return find(database, SELECT_PLAYER "WHERE id = ?", number(id), player);
}

bool players_find_by_token(struct database *database, const char *token_hash,
                           struct stored_player *player)
{
    return find(database, SELECT_PLAYER "JOIN tokens ON player = players.id WHERE hash = ?",
                text(token_hash), player);
}

bool players_find_account(struct database *database, const char *name, struct stored_player *player)
{
    char *key = name_key(name);
    bool found = find(database, SELECT_PLAYER "WHERE name_key = ? AND password_hash IS NOT NULL",
                      text(key), player);
    free(key);
    return found;
}

bool players_find_by_name(struct database *database, const char *name, struct stored_player *player)
{
    char *key = name_key(name);
    bool found = players_find_account(database, name, player) ||
                 find(database,
                      SELECT_PLAYER
                      "WHERE name_key = ? AND password_hash IS NULL ORDER BY seen DESC, id DESC",
                      text(key), player);
    free(key);
    return found;
}

int64_t players_add_guest(struct database *database, const char *name, int64_t unix_seconds)
{
    char *key = name_key(name);
    database_run(database, "INSERT INTO players (name, name_key, seen) VALUES (?, ?, ?)",
                 WITH(text(name), text(key), number(unix_seconds)));
    free(key);
    return database_last_id(database);
}

bool players_register(struct database *database, int64_t id, const char *password_hash)
{
    return database_run(database,
                        "UPDATE OR IGNORE players SET password_hash = ?"
                        " WHERE id = ? AND password_hash IS NULL",
                        WITH(text(password_hash), number(id))) > 0;
}

void players_mark_bot(struct database *database, int64_t id)
{
    database_run(database, "UPDATE players SET bot = 1 WHERE id = ?", WITH(number(id)));
}

void players_add_token(struct database *database, int64_t id, const char *token_hash)
{
    database_run(database, "INSERT INTO tokens (hash, player) VALUES (?, ?)",
                 WITH(text(token_hash), number(id)));
    database_run(database,
                 "DELETE FROM tokens WHERE id IN"
                 " (SELECT id FROM tokens WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                 WITH(number(id), number(TOKENS_PER_PLAYER)));
}

void players_forget_tokens(struct database *database, int64_t id)
{
    database_run(database, "DELETE FROM tokens WHERE player = ?", WITH(number(id)));
}

void players_set_code(struct database *database, int64_t id, const char *code_hash,
                      int64_t until_unix_seconds)
{
    database_run(database, "INSERT OR REPLACE INTO password_codes VALUES (?, ?, ?)",
                 WITH(number(id), text(code_hash), number(until_unix_seconds)));
}

bool players_has_code(struct database *database, int64_t id, const char *code_hash,
                      int64_t unix_seconds)
{
    return database_find(database,
                         "SELECT 1 FROM password_codes WHERE player = ? AND hash = ? AND until > ?",
                         WITH(number(id), text(code_hash), number(unix_seconds)));
}

void players_change_password(struct database *database, int64_t id, const char *password_hash)
{
    database_run(database, "UPDATE players SET password_hash = ? WHERE id = ?",
                 WITH(text(password_hash), number(id)));
    database_run(database, "DELETE FROM password_codes WHERE player = ?", WITH(number(id)));
    players_forget_tokens(database, id);
}

void players_note_seen(struct database *database, int64_t id, int64_t unix_seconds)
{
    database_run(database, "UPDATE players SET seen = ? WHERE id = ?",
                 WITH(number(unix_seconds), number(id)));
}

void players_expire_guests(struct database *database, int64_t seen_before_unix_seconds)
{
    database_run(database, "DELETE FROM players WHERE password_hash IS NULL AND seen < ?",
                 WITH(number(seen_before_unix_seconds)));
}
