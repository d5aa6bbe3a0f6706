#include "server/command/quota.h"

#include "server/live/orders.h"

static bool is_held(const struct member *member)
{
    return lobby_is_held_by(&member->room->lobby, member->player->id);
}

static bool is_watched(const struct member *member)
{
    return !is_held(member);
}

static bool has_ai_game(const struct member *member)
{
    const struct lobby *lobby = &member->room->lobby;
    return is_held(member) && lobby->state != LOBBY_OVER && lobby_seats_of_kind(lobby, SEAT_AI);
}

/* Leaving aside the lobby that the call is about. */
static bool has_reached(const struct call *call, bool (*counts)(const struct member *), int limit)
{
    int count = 0;
    for (const struct member *member = limit > 0 ? call->player->memberships : NULL; member;
         member = member->next_of_player)
        count += member->room->lobby.id != call->id && counts(member);
    return limit_is_reached(count, limit);
}

/* Only one with nothing in flight, where leaving cannot turn out to resign a rematch. */
static struct room *oldest_finished_room(const struct call *call)
{
    for (const struct member *member = call->player->memberships; member;
         member = member->next_of_player) {
        struct room *room = member->room;
        if (is_held(member) && room->lobby.state == LOBBY_OVER && !room->commit &&
            room->lobby.id != call->id)
            return room;
    }
    return NULL;
}

bool quota_make_room_to_sit(const struct call *call)
{
    int limit = call->hub->config->limits.lobbies;
    if (!has_reached(call, is_held, limit))
        return true;
    struct room *finished = oldest_finished_room(call);
    if (!finished)
        return refuse(call->problem, ERROR_LIMIT, "you are in %d lobbies; LEAVE one first", limit);
    orders_submit(finished, NULL, (struct request){REQUEST_LEAVE, .player = call->player->id});
    return true;
}

bool quota_check_watching(const struct call *call)
{
    int limit = call->hub->config->limits.lobbies;
    return !has_reached(call, is_watched, limit) ||
           refuse(call->problem, ERROR_LIMIT, "you are watching %d lobbies; LEAVE one first",
                  limit);
}

bool quota_check_opening(const struct call *call)
{
    const struct config *config = call->hub->config;
    if (limit_is_reached(HASH_COUNT(call->hub->rooms), config->limits.all_lobbies))
        return refuse(call->problem, ERROR_LIMIT, "the server has no room for another lobby");
    /* Guests are free and their lobbies outlast them, so an address gets no more in all than its
     * connections could hold at once. */
    return !limit_is_reached(connection_origin(call->session->connection)->lobbies,
                             (int64_t)config->network.per_address * config->limits.lobbies) ||
           refuse(call->problem, ERROR_LIMIT, "too many lobbies are open from your address");
}

bool quota_check_ai_game(const struct call *call, const struct room *room)
{
    const struct config *config = call->hub->config;
    if (has_reached(call, has_ai_game, config->limits.ai_games))
        return refuse(call->problem, ERROR_LIMIT, "you have %d games with AIs; finish one first",
                      config->limits.ai_games);
    return room->ai.is_counted ||
           !limit_is_reached(call->hub->ai_games, config->limits.all_ai_games) ||
           refuse(call->problem, ERROR_LIMIT, "the AIs are in as many games as they can play");
}
