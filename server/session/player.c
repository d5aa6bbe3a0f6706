#include "server/session/player.h"

#include <stdio.h>

#include "common/base/memory.h"

struct player *player_by_id(const struct players *players, int64_t id)
{
    struct player *player;
    HASH_FIND(by_id, players->by_id, &id, sizeof id, player);
    return player;
}

static struct player *player_by_key(const struct players *players, const char *key)
{
    struct player *player;
    HASH_FIND(by_name, players->by_name, key, strlen(key), player);
    return player;
}

struct player *player_by_name(const struct players *players, const char *name)
{
    char *key = name_key(name);
    struct player *player = player_by_key(players, key);
    free(key);
    return player;
}

struct player *player_load(struct players *players, const struct stored_player *stored)
{
    struct player *player = player_by_id(players, stored->id);
    if (!player) {
        player = memory_alloc(1, sizeof *player);
        player->players = players;
        player->id = stored->id;
        snprintf(player->name, NAME_BYTES, "%s", stored->name);
        player->name_key = name_key(stored->name);
        HASH_ADD(by_id, players->by_id, id, sizeof player->id, player);
    }
    player->is_account |= stored->password_hash[0] != '\0';
    player->is_bot |= stored->is_bot;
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
        HASH_DELETE(by_name, player->players->by_name, player);
        player->is_findable = false;
    }
}

void player_release(struct player *player)
{
    if (!player || --player->references > 0)
        return;
    give_up_name(player);
    HASH_DELETE(by_id, player->players->by_id, player);
    free(player->name_key);
    free(player);
}

void player_claim_name(struct player *player)
{
    struct players *players = player->players;
    give_up_name(player_by_key(players, player->name_key));
    HASH_ADD_KEYPTR(by_name, players->by_name, player->name_key, strlen(player->name_key), player);
    player->is_findable = true;
}
