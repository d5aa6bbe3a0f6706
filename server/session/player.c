#include "server/session/player.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "server/room/room.h"

struct player *player_by_id(const struct server *server, int64_t id)
{
    struct player *player;
    HASH_FIND(by_id, server->players_by_id, &id, sizeof id, player);
    return player;
}

static struct player *player_by_key(const struct server *server, const char *key)
{
    struct player *player;
    HASH_FIND(by_name, server->players_by_name, key, strlen(key), player);
    return player;
}

struct player *player_by_name(const struct server *server, const char *name)
{
    char *key = name_key(name);
    struct player *player = player_by_key(server, key);
    free(key);
    return player;
}

struct player *player_load(struct server *server, const struct stored_player *stored)
{
    struct player *player = player_by_id(server, stored->id);
    if (!player) {
        player = memory_alloc(1, sizeof *player);
        player->server = server;
        player->id = stored->id;
        snprintf(player->name, NAME_BYTES, "%s", stored->name);
        player->name_key = name_key(stored->name);
        HASH_ADD(by_id, server->players_by_id, id, sizeof player->id, player);
    }
    player->is_account |= stored->password_hash[0] != '\0';
    return player_retain(player);
}

struct player *player_retain(struct player *player)
{
    player->references++;
    return player;
}

static void give_up_name(struct player *player)
{
    if (player && player->is_findable) {
        HASH_DELETE(by_name, player->server->players_by_name, player);
        player->is_findable = false;
    }
}

void player_release(struct player *player)
{
    if (!player || --player->references > 0)
        return;
    give_up_name(player);
    HASH_DELETE(by_id, player->server->players_by_id, player);
    free(player->name_key);
    free(player);
}

void player_claim_name(struct player *player)
{
    struct server *server = player->server;
    give_up_name(player_by_key(server, player->name_key));
    HASH_ADD_KEYPTR(by_name, server->players_by_name, player->name_key, strlen(player->name_key),
                    player);
    player->is_findable = true;
}

bool player_holds_name(const struct player *player)
{
    if (player->session)
        return true;
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        if (member->room->lobby.state != LOBBY_OVER)
            return true;
    return false;
}

bool player_is_in_rated_game(const struct player *player)
{
    for (const struct member *member = player->memberships; member;
         member = member->next_of_player) {
        const struct lobby *lobby = &member->room->lobby;
        if (lobby->settings.rated && lobby->state == LOBBY_PLAYING &&
            lobby_seats_of(lobby, player->id))
            return true;
    }
    return false;
}
