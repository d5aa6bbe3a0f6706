#include "server/command/seating.h"

#include <sodium.h>
#include <stdio.h>

#include "common/protocol/protocol.h"
#include "server/engine/levels/ladder.h"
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

static bool read_skill(const struct command_request *request, struct occupant *occupant)
{
    struct ai_player *ai = &occupant->ai;
    if (line_value(request->line, "level") || line_value(request->line, "engine"))
        return refuse(request->problem, ERROR_BAD_OPTION,
                      "a skill takes the place of a level or an engine; give only one");
    if (!line_read_int(request->line, "skill", MIN_SKILL, MAX_SKILL, &ai->skill, request->problem))
        return false;
    ai->level = ladder_level(ai->skill);
    snprintf(occupant->name, NAME_BYTES, AI_SKILL_PREFIX "%d", ai->skill);
    return true;
}

bool seating_read_ai(const struct command_request *request, struct occupant *occupant)
{
    struct ai_player *ai = &occupant->ai;
    const char *engine = line_value(request->line, "engine");
    int64_t seed = randombytes_random();
    *occupant = (struct occupant){SEAT_AI, .ai.level = DEFAULT_LEVEL};
    if (!line_read_int(request->line, "level", MIN_LEVEL, MAX_LEVEL, &ai->level,
                       request->problem) ||
        !line_read_int(request->line, "exact", 0, MAX_EXACT, &ai->exact, request->problem) ||
        !line_read_number(request->line, "seed", 0, INT64_MAX, &seed, request->problem))
        return false;
    ai->seed = (uint64_t)seed;
    if (line_value(request->line, "skill"))
        return read_skill(request, occupant);
    if (!engine) {
        snprintf(occupant->name, NAME_BYTES, "ai-%d", ai->level);
        return true;
    }
    if (!*engine || strlen(engine) >= sizeof ai->engine)
        return refuse(request->problem, ERROR_BAD_OPTION, "this server has no engine \"%s\"",
                      engine);
    snprintf(ai->engine, sizeof ai->engine, "%s", engine);
    snprintf(occupant->name, NAME_BYTES, "ai-%s", engine);
    return ai_check_engine(request->server->ai, engine, request->problem);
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
        .owner = {OWNER_PLAYER, .id = request->player->id},
        .settings = settings,
        .peer = connection_peer(request->session->connection),
    };
}

struct command_request seating_resume(struct session *session, struct problem *problem)
{
    return (struct command_request){server_of(session), session, session->player,
                                    .problem = problem};
}
