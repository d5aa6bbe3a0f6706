#include "server/command/quota.h"

#include "server/room/members.h"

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

/* Leaving aside the lobby that the request is about. */
static bool has_reached(const struct command_request *request,
                        bool (*counts)(const struct member *), int limit)
{
    int count = 0;
    for (const struct member *member = limit > 0 ? request->player->memberships : NULL; member;
         member = member->next_of_player)
        count += member->room->lobby.id != request->id && counts(member);
    return limit_is_reached(count, limit);
}

/* Only one with nothing in flight, where leaving cannot turn out to resign a rematch. */
static struct room *oldest_finished_room(const struct command_request *request)
{
    for (const struct member *member = request->player->memberships; member;
         member = member->next_of_player) {
        struct room *room = member->room;
        if (is_held(member) && room->lobby.state == LOBBY_OVER && !room->commit &&
            room->lobby.id != request->id)
            return room;
    }
    return NULL;
}

/* Someone who did not ask to leave has to be told. */
static void on_taken_out(const struct room_request *request, const struct room_result *result)
{
    if (!result->problem)
        members_say_goodbye(result->room, request->player);
}

bool quota_make_room_to_sit(const struct command_request *request)
{
    int limit = request->server->config->limits.lobbies;
    if (!has_reached(request, is_held, limit))
        return true;
    struct room *finished = oldest_finished_room(request);
    if (!finished)
        return refuse(request->problem, ERROR_LIMIT, "you are in %d lobbies; LEAVE one first",
                      limit);
    room_submit(finished, (struct room_request){
                              {.kind = decide_leave}, request->player, .done = on_taken_out});
    return true;
}

bool quota_check_watching(const struct command_request *request)
{
    int limit = request->server->config->limits.lobbies;
    return !has_reached(request, is_watched, limit) ||
           refuse(request->problem, ERROR_LIMIT, "you are watching %d lobbies; LEAVE one first",
                  limit);
}

bool quota_check_new_lobby(const struct command_request *request)
{
    const struct config *config = request->server->config;
    if (limit_is_reached(HASH_COUNT(request->server->rooms.by_id), config->limits.all_lobbies))
        return refuse(request->problem, ERROR_LIMIT, "the server has no room for another lobby");
    /* Guests are free and their lobbies outlast them, so an address gets no more in all than its
     * connections could hold at once. */
    return !limit_is_reached(connection_peer(request->session->connection)->lobbies,
                             (int64_t)config->network.per_address * config->limits.lobbies) ||
           refuse(request->problem, ERROR_LIMIT, "too many lobbies are open from your address");
}

bool quota_check_ai_game(const struct command_request *request, const struct room *room)
{
    const struct config *config = request->server->config;
    if (has_reached(request, has_ai_game, config->limits.ai_games))
        return refuse(request->problem, ERROR_LIMIT, "you have %d games with AIs; finish one first",
                      config->limits.ai_games);
    return room->ai.is_counted ||
           !limit_is_reached(request->server->rooms.ai_games, config->limits.all_ai_games) ||
           refuse(request->problem, ERROR_LIMIT, "the AIs are in as many games as they can play");
}
