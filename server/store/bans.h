/* Who is kept out: a name, and guests from the address where it was last connected. */
#pragma once

#include "server/store/database.h"

/* address may be empty. */
void bans_add(struct database *database, const char *name, const char *address,
              int64_t until_unix_seconds);

/* False if there was none. */
bool bans_lift(struct database *database, const char *name);

/* Pass an empty address for an account, since a whole classroom may share one. */
bool bans_keep_out(struct database *database, const char *name, const char *address,
                   int64_t unix_seconds);

void bans_expire(struct database *database, int64_t unix_seconds);
