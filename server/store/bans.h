/* Who is kept out, and who may not chat. A ban covers a name, and guests who enter from the address
 * where that name was connected. */
#pragma once

#include "common/text/name.h"
#include "server/store/database.h"

enum ban_kind { BAN_ENTRY, BAN_CHAT, BAN_KIND_COUNT };

extern const char *const BAN_KIND_NAMES[BAN_KIND_COUNT];

enum { MAX_REASON_CHARACTERS = 200, BAN_ADDRESS_BYTES = 64, BANS_PAGE = 20 };

struct ban {
    int64_t id; /* never used twice; 0 for no ban */
    enum ban_kind kind;
    char name[NAME_BYTES];
    char address[BAN_ADDRESS_BYTES]; /* this and the reason may be empty */
    char reason[4 * MAX_REASON_CHARACTERS + 1];
    int64_t until_unix_seconds;
};

/* Fills in the id. If the name already has a ban of that kind, this changes it, and keeps its
 * address unless another is given. */
void bans_add(struct database *database, struct ban *ban, int64_t unix_seconds);

void bans_lift(struct database *database, int64_t id);

/* The ban on the name, or else the longest on the address. Pass an empty address for an account,
 * since a whole classroom may share one. */
bool bans_find(struct database *database, enum ban_kind kind, const char *name, const char *address,
               int64_t unix_seconds, struct ban *ban);

struct ban_page {
    struct ban rows[BANS_PAGE];
    int count;
    int64_t next; /* where the next page starts, or 0 */
};

/* Those in force with a greater id, oldest first. */
void bans_read_page(struct database *database, int64_t after, int64_t unix_seconds,
                    struct ban_page *page);

void bans_expire(struct database *database, int64_t unix_seconds);
