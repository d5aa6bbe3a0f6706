#include "server/store/bans.h"

#include <stdlib.h>

#include "common/text/name.h"

void bans_add(struct database *database, const char *name, const char *address,
              int64_t until_unix_seconds)
{
    char *key = name_key(name);
    database_run(database, "INSERT OR REPLACE INTO bans VALUES (?, ?, ?)",
                 WITH(text(key), text(address), number(until_unix_seconds)));
    free(key);
}

bool bans_lift(struct database *database, const char *name)
{
    char *key = name_key(name);
    int lifted = database_run(database, "DELETE FROM bans WHERE name_key = ?", WITH(text(key)));
    free(key);
    return lifted > 0;
}

bool bans_keep_out(struct database *database, const char *name, const char *address,
                   int64_t unix_seconds)
{
    char *key = name_key(name);
    bool banned =
        database_find(database,
                      "SELECT 1 FROM bans"
                      " WHERE (name_key = ?1 OR (origin = ?2 AND ?2 != '')) AND until > ?3",
                      WITH(text(key), text(address), number(unix_seconds)));
    free(key);
    return banned;
}

void bans_expire(struct database *database, int64_t unix_seconds)
{
    database_run(database, "DELETE FROM bans WHERE until <= ?", WITH(number(unix_seconds)));
}
