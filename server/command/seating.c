#include "server/command/seating.h"

#include <stdio.h>

#include "server/room/members.h"

bool seating_read(const struct command_request *request, struct lobby_request *lobby_request)
{
    const char *symbol = line_value(request->line, "symbol");
    const char *companion = line_value(request->line, "guest");
    if ((companion && !name_check(companion, request->problem)) ||
        (symbol && !symbol_check(symbol, request->problem)))
        return false;
    *lobby_request = (struct lobby_request){
        decide_join, request->player->id,
        .occupant = {SEAT_HUMAN, .player = request->player->id, .is_bot = request->player->is_bot},
        .is_account = request->player->is_account, .is_companion = companion};
    snprintf(lobby_request->occupant.name, NAME_BYTES, "%s",
             companion ? companion : request->player->name);
    snprintf(lobby_request->occupant.symbol, SYMBOL_BYTES, "%s", symbol ? symbol : "");
    return true;
}

bool seating_read_game(const struct command_request *request, struct settings *settings,
                       struct lobby_request *seating)
{
    if (!seating_read(request, seating) ||
        !settings_read(request->line, settings, request->problem))
        return false;
    seating->occupant.rating = members_rating(request->player, settings);
    return true;
}

bool seating_check_rated(const struct command_request *request, const struct settings *settings)
{
    return !settings->rated || request->player->is_account ||
           refuse(request->problem, ERROR_DENIED,
                  "a rated game needs an account; REGISTER makes one");
}

struct room_options seating_options(const struct command_request *request, struct settings settings)
{
    return (struct room_options){
        .owner = {OWNER_PLAYER, request->player->id},
        .settings = settings,
        .peer = connection_peer(request->session->connection),
    };
}

struct command_request seating_resume(struct session *session, struct problem *problem)
{
    return (struct command_request){server_of(session), session, session->player,
                                    .problem = problem};
}
