/* A guest or an account, in memory for as long as a session, a room or a request refers to it. */
#pragma once

#include <uthash.h>

#include "common/game/rules.h"
#include "server/net/rate_limit.h"
#include "server/store/players.h"

enum { REMEMBERED_INVITERS = 4 };

/* All that are in memory. Zeroed, there are none. */
struct players {
    struct player *by_id;
    struct player *by_name;
};

struct player {
    struct players *players;
    int64_t id;
    char name[NAME_BYTES];
    char *name_key;
    bool is_account;
    bool is_bot;
    bool is_findable; /* by name: not so for a guest whose name has passed to another */
    int references;
    struct session *session;        /* NULL while away */
    struct member *memberships;     /* a list that this folder never reads */
    struct invitation *invitations; /* to this player; likewise */
    int tournaments;                /* unfinished ones that they play in */
    int ratings[RULE_COUNT];        /* 0 for none, and until they connect */
    struct {
        int64_t id; /* of the ban on their chat, or 0 */
        int64_t until_unix_seconds;
    } silence;
    struct rate_limit chat;
    struct rate_limit hints;
    struct inviter {
        int64_t id;
        struct rate_limit unaccepted;
    } inviters[REMEMBERED_INVITERS];
    UT_hash_handle by_id;
    UT_hash_handle by_name;
};

/* Finds the player or brings it into memory, and takes a reference. */
struct player *player_load(struct players *players, const struct stored_player *stored);

struct player *player_retain(struct player *player);

/* NULL is ignored. */
void player_release(struct player *player);

struct player *player_by_id(const struct players *players, int64_t id);
struct player *player_by_name(const struct players *players, const char *name);

/* From now on, this is who player_by_name finds. */
void player_claim_name(struct player *player);
