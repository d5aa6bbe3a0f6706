/* A guest or an account, in memory for as long as a session, a room or a request refers to it. */
#pragma once

#include "server/session/server.h"
#include "server/store/players.h"

struct player {
    struct server *server;
    int64_t id;
    char name[NAME_BYTES];
    char *name_key;
    bool is_account;
    bool is_findable; /* by name: not so for a guest whose name has passed to another */
    int references;
    struct session *session; /* NULL while away */
    struct member *memberships;
    struct rate_limit chat;
    struct rate_limit hints;
    UT_hash_handle by_id;
    UT_hash_handle by_name;
};

/* Finds the player or brings it into memory, and takes a reference. */
struct player *player_load(struct server *server, const struct stored_player *stored);

struct player *player_retain(struct player *player);

/* NULL is ignored. */
void player_release(struct player *player);

struct player *player_by_id(const struct server *server, int64_t id);
struct player *player_by_name(const struct server *server, const char *name);

/* Connected, or part of an unfinished lobby: then nobody else may take the name. */
bool player_holds_name(const struct player *player);

/* From now on, this is who player_by_name finds. */
void player_claim_name(struct player *player);

bool player_is_in_rated_game(const struct player *player);
