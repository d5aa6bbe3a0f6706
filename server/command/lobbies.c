/* Finding, opening, entering and leaving lobbies. */
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "server/command/errand.h"
#include "server/command/quota.h"
#include "server/command/secrets.h"
#include "server/live/audience.h"
#include "server/live/orders.h"

void reply_with_page(struct session *session, struct buffer *page, int64_t next)
{
    session_answer(session, page);
    buffer_free(page);
    if (next != 0)
        session_ok_with(session, "next=%" PRId64, next);
    else
        session_ok(session);
}

bool command_list(const struct call *call)
{
    bool follows = call->session->prev_follower;
    int64_t after = 0;
    if (!line_read_flag(call->line, "follow", &follows, call->problem) ||
        !line_read_number(call->line, "after", 0, INT64_MAX, &after, call->problem))
        return false;
    listing_follow(&call->hub->listing, call->session, follows);
    struct buffer page = {0};
    int64_t next = listing_write_page(&call->hub->listing, after, &page);
    reply_with_page(call->session, &page, next);
    return true;
}

static bool read_seating(const struct call *call, struct request *request)
{
    const char *symbol = line_value(call->line, "symbol");
    const char *companion = line_value(call->line, "guest");
    if ((companion && !name_check(companion, call->problem)) ||
        (symbol && !symbol_check(symbol, call->problem)))
        return false;
    *request = (struct request){REQUEST_JOIN, .occupant = {SEAT_HUMAN, .player = call->player->id},
                                .is_account = call->player->is_account, .is_companion = companion};
    snprintf(request->occupant.name, NAME_BYTES, "%s", companion ? companion : call->player->name);
    snprintf(request->occupant.symbol, SYMBOL_BYTES, "%s", symbol ? symbol : "");
    return true;
}

static bool check_may_open(const struct call *call, const struct settings *settings, bool sits)
{
    if (settings->rated && sits && !call->player->is_account)
        return refuse(call->problem, ERROR_DENIED,
                      "a rated game needs an account; REGISTER makes one");
    return quota_check_opening(call) && quota_make_room_to_sit(call);
}

bool command_create(const struct call *call)
{
    struct request seating;
    struct settings settings;
    bool sits = true;
    if (!settings_read(call->line, &settings, call->problem))
        return false;
    if (!read_seating(call, &seating) || !line_read_flag(call->line, "sit", &sits, call->problem) ||
        !check_may_open(call, &settings, sits)) {
        settings_free(&settings);
        return false;
    }
    char code[CODE_LENGTH + 1] = "";
    if (settings.is_private)
        code_make(code);
    struct lobby lobby;
    lobby_init(&lobby, ++call->hub->identity.last_lobby_id, call->player->id, code, settings);
    struct room *room = room_new(call->hub, &lobby, connection_origin(call->session->connection));
    orders_submit(room, call->session, sits ? seating : (struct request){.kind = REQUEST_NOTHING});
    return true;
}

struct room *call_find_visible_room(const struct call *call)
{
    struct room *room = room_find(call->hub, call->id, call->problem);
    if (!room || !room->lobby.settings.is_private || audience_find(room, call->player))
        return room;
    const char *typed = line_value(call->line, "code");
    if (typed && !guess_begin(call->session, call->problem))
        return NULL;
    if (code_matches(room->lobby.code, typed)) {
        guess_was_right(call->session);
        return room;
    }
    problem_describe(call->problem, ERROR_DENIED, "lobby %" PRId64 " is private, and %s", call->id,
                     typed ? "that is not its code" : "needs its code");
    return NULL;
}

/* A companion must not pass for an account, and only the database knows them all. */
struct companion {
    struct errand errand;
    int64_t lobby_id;
    struct request seating;
};

static bool refuse_companion(const char *name, struct problem *problem)
{
    return refuse(problem, ERROR_NAME_TAKEN, "the name %s is someone else's", name);
}

static bool check_not_an_account(struct errand *errand, struct database *database)
{
    const struct occupant *occupant = &((struct companion *)errand)->seating.occupant;
    struct stored_player account;
    return !players_find_account(database, occupant->name, &account) ||
           account.id == occupant->player || refuse_companion(occupant->name, &errand->problem);
}

static void seat_companion(struct errand *errand)
{
    const struct companion *companion = (struct companion *)errand;
    struct room *room = room_find(errand->session->hub, companion->lobby_id, &errand->problem);
    if (room)
        orders_submit(room, errand->session, companion->seating);
    else
        session_refuse(errand->session, &errand->problem);
}

static bool check_companion_name(const struct call *call, const char *name)
{
    const struct player *other = player_by_name(call->hub, name);
    if (other && other != call->player && other->session)
        return refuse_companion(name, call->problem);
    return name_check_unreserved(name, call->problem);
}

bool command_join(const struct call *call)
{
    struct request seating;
    if (!read_seating(call, &seating) ||
        (seating.is_companion && !check_companion_name(call, seating.occupant.name)))
        return false;
    struct room *room = call_find_visible_room(call);
    if (!room)
        return false;
    if (lobby_seats_of_kind(&room->lobby, SEAT_EMPTY) && !quota_make_room_to_sit(call))
        return false;
    if (!seating.is_companion) {
        orders_submit(room, call->session, seating);
        return true;
    }
    struct companion *companion = memory_alloc(1, sizeof *companion);
    companion->errand = (struct errand){.run = check_not_an_account, .finish = seat_companion};
    companion->lobby_id = call->id;
    companion->seating = seating;
    errand_start(&companion->errand, call->session, ERRAND_READS);
    return true;
}

static bool read_ai(const struct call *call, struct occupant *occupant)
{
    struct ai_player *ai = &occupant->ai;
    const char *engine = line_value(call->line, "engine");
    int64_t seed = randombytes_random();
    *occupant = (struct occupant){SEAT_AI, .ai.level = DEFAULT_LEVEL};
    if (!line_read_int(call->line, "level", MIN_LEVEL, MAX_LEVEL, &ai->level, call->problem) ||
        !line_read_int(call->line, "exact", 0, MAX_EXACT, &ai->exact, call->problem) ||
        !line_read_number(call->line, "seed", 0, INT64_MAX, &seed, call->problem))
        return false;
    ai->seed = (uint64_t)seed;
    if (!engine) {
        snprintf(occupant->name, NAME_BYTES, "ai-%d", ai->level);
        return true;
    }
    if (!*engine || strlen(engine) >= sizeof ai->engine)
        return refuse(call->problem, ERROR_BAD_OPTION, "this server has no engine \"%s\"", engine);
    snprintf(ai->engine, sizeof ai->engine, "%s", engine);
    snprintf(occupant->name, NAME_BYTES, "ai-%s", engine);
    return ai_check_engine(call->hub->ai, engine, call->problem);
}

bool command_add_ai(const struct call *call)
{
    struct request request = {.kind = REQUEST_ADD_AI};
    if (!read_ai(call, &request.occupant) ||
        !line_read_int(call->line, "seat", 1, MAX_PLAYERS, &request.seat, call->problem))
        return false;
    struct room *room = room_find(call->hub, call->id, call->problem);
    if (!room)
        return false;
    const struct rules *rules = &room->lobby.settings.rules;
    if (request.occupant.ai.exact > 0 && rules->players != 2)
        return refuse(call->problem, ERROR_BAD_OPTION, "exact is for games of two players");
    if (!ai_check_rules(&request.occupant.ai, rules, call->problem) ||
        !quota_check_ai_game(call, room))
        return false;
    orders_submit(room, call->session, request);
    return true;
}

bool command_watch(const struct call *call)
{
    struct room *room = quota_check_watching(call) ? call_find_visible_room(call) : NULL;
    if (!room)
        return false;
    audience_enter(room, call->player);
    session_ok(call->session);
    room_settle(room);
    return true;
}

bool command_leave(const struct call *call)
{
    struct room *room = room_find(call->hub, call->id, call->problem);
    if (!room)
        return false;
    if (lobby_is_held_by(&room->lobby, call->player->id) || !audience_find(room, call->player)) {
        orders_submit(room, call->session, (struct request){.kind = REQUEST_LEAVE});
        return true;
    }
    audience_leave(room, call->player);
    session_ok(call->session);
    room_settle(room);
    return true;
}
