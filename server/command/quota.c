#include "server/command/quota.h"

#include "server/room/charges.h"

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

static int count_rooms(const struct player *player, int64_t except_id,
                       bool (*counts)(const struct member *))
{
    int count = 0;
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        count += member->room->lobby.id != except_id && counts(member);
    return count;
}

static bool has_reached(const struct player *player, int64_t except_id,
                        bool (*counts)(const struct member *), int limit)
{
    return limit > 0 && count_rooms(player, except_id, counts) >= limit;
}

/* Only one with nothing in flight, where leaving cannot turn out to resign a rematch. */
static struct room *oldest_finished_room(const struct player *player, int64_t except_id)
{
    for (const struct member *member = player->memberships; member;
         member = member->next_of_player) {
        struct room *room = member->room;
        if (is_held(member) && room->lobby.state == LOBBY_OVER && !room->commit &&
            room->lobby.id != except_id)
            return room;
    }
    return NULL;
}

bool quota_check_sitting(const struct command_request *request)
{
    int limit = request->server->config->limits.lobbies;
    return !has_reached(request->player, request->id, is_held, limit) ||
           oldest_finished_room(request->player, request->id) ||
           refuse(request->problem, ERROR_LIMIT, "you are in %d lobbies; LEAVE one first", limit);
}

struct room *quota_find_room_to_leave(const struct room *entered, const struct player *player)
{
    int64_t id = entered->lobby.id;
    return has_reached(player, id, is_held, entered->rooms->config->limits.lobbies)
               ? oldest_finished_room(player, id)
               : NULL;
}

bool quota_check_watching(const struct command_request *request)
{
    int limit = request->server->config->limits.lobbies;
    return !has_reached(request->player, request->id, is_watched, limit) ||
           refuse(request->problem, ERROR_LIMIT, "you are watching %d lobbies; LEAVE one first",
                  limit);
}

bool quota_check_new_lobby(const struct command_request *request, const struct settings *settings)
{
    const struct budget *budget = session_budget(request->session);
    return budget_check(budget, COST_LOBBIES, 1, request->problem) &&
           budget_check(budget, COST_GAME_BYTES, charges_room_bytes(settings), request->problem);
}

bool quota_check_ai_game(const struct command_request *request, const struct room *room)
{
    const struct player *player = request->player;
    int limit = request->server->config->limits.ai_games;
    if (limit > 0 && count_rooms(player, request->id, has_ai_game) +
                             charges_count_orphans(room->rooms, player->id) >=
                         limit)
        return refuse(request->problem, ERROR_LIMIT, "you have %d games with AIs; finish one first",
                      limit);
    return room->ai.is_counted ||
           budget_check(session_budget(request->session), COST_AI_GAMES, 1, request->problem);
}
