#include "server/store/bans.h"

#include <stdlib.h>
#include <string.h>

#include "common/text/text.h"

const char *const BAN_KIND_NAMES[BAN_KIND_COUNT] = {"entry", "chat"};

#define SELECT_BAN "SELECT id, kind, name, origin, reason, until FROM bans"
enum { COLUMN_ID, COLUMN_KIND, COLUMN_NAME, COLUMN_ADDRESS, COLUMN_REASON, COLUMN_UNTIL };

static void read_row(const struct database *database, struct ban *ban)
{
    bool is_chat = strcmp(database_text(database, COLUMN_KIND), BAN_KIND_NAMES[BAN_CHAT]) == 0;
    ban->id = database_number(database, COLUMN_ID);
    ban->kind = is_chat ? BAN_CHAT : BAN_ENTRY;
    text_copy(ban->name, sizeof ban->name, database_text(database, COLUMN_NAME));
    text_copy(ban->address, sizeof ban->address, database_text(database, COLUMN_ADDRESS));
    text_copy(ban->reason, sizeof ban->reason, database_text(database, COLUMN_REASON));
    ban->until_unix_seconds = database_number(database, COLUMN_UNTIL);
}

void bans_add(struct database *database, struct ban *ban, int64_t unix_seconds)
{
    char *key = name_key(ban->name);
    database_run(database,
                 "INSERT INTO bans (kind, name_key, name, origin, reason, until)"
                 " VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                 " ON CONFLICT (name_key, kind) DO UPDATE SET name = ?3, reason = ?5, until = ?6,"
                 " origin = iif(?4 = '' AND until > ?7, origin, ?4)",
                 WITH(text(BAN_KIND_NAMES[ban->kind]), text(key), text(ban->name),
                      text(ban->address), text(ban->reason), number(ban->until_unix_seconds),
                      number(unix_seconds)));
    free(key);
    bans_find(database, ban->kind, ban->name, "", unix_seconds, ban);
}

void bans_lift(struct database *database, int64_t id)
{
    database_run(database, "DELETE FROM bans WHERE id = ?", WITH(number(id)));
}

bool bans_find(struct database *database, enum ban_kind kind, const char *name, const char *address,
               int64_t unix_seconds, struct ban *ban)
{
    char *key = name_key(name);
    bool found = database_find(
        database,
        SELECT_BAN " WHERE (name_key = ?1 OR origin = nullif(?2, '')) AND kind = ?3 AND until > ?4"
                   " ORDER BY name_key = ?1 DESC, until DESC",
        WITH(text(key), text(address), text(BAN_KIND_NAMES[kind]), number(unix_seconds)));
    if (found)
        read_row(database, ban);
    free(key);
    return found;
}

void bans_read_page(struct database *database, int64_t after, int64_t unix_seconds,
                    struct ban_page *page)
{
    database_query(database, SELECT_BAN " WHERE id > ? AND until > ? ORDER BY id",
                   WITH(number(after), number(unix_seconds)));
    for (page->count = 0; page->count < BANS_PAGE && database_next_row(database);)
        read_row(database, &page->rows[page->count++]);
    bool has_more = page->count == BANS_PAGE && database_next_row(database);
    page->next = has_more ? page->rows[BANS_PAGE - 1].id : 0;
}

void bans_expire(struct database *database, int64_t unix_seconds)
{
    database_run(database, "DELETE FROM bans WHERE until <= ?", WITH(number(unix_seconds)));
}
