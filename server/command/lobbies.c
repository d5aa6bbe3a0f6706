/* Finding, entering and leaving lobbies. */
#include "common/base/memory.h"
#include "server/command/command_job.h"
#include "server/command/quota.h"
#include "server/command/reply.h"
#include "server/command/seating.h"
#include "server/command/secrets.h"
#include "server/room/listing.h"
#include "server/room/members.h"

static bool run_list(const struct command_request *request)
{
    struct listing *listing = request->server->rooms.listing;
    bool follows = listing_is_followed_by(listing, request->session);
    int64_t after = 0;
    if (!line_read_flag(request->line, "follow", &follows, request->problem) ||
        !line_read_number(request->line, "after", 0, INT64_MAX, &after, request->problem))
        return false;
    listing_follow(listing, request->session, follows);
    struct buffer page = {0};
    struct ok_message keys = {.online = request->server->sessions.online.count,
                              .next = listing_write_page(listing, after, &page)};
    session_answer(request->session, &page);
    session_ok_with(request->session, keys);
    buffer_free(&page);
    return true;
}

const struct command COMMAND_LIST = {
    .verb = "LIST",
    .run = run_list,
    .access = FOR_PLAYERS,
    .keys = "follow after",
    .usage = "[follow=yes] [after=ID]",
    .help = "Show the public lobbies.",
};

/* A companion must not pass for an account, and only the database knows them all. */
struct companion {
    struct command_job job;
    int64_t lobby_id;
    struct lobby_request seating;
};

static bool refuse_companion(const char *name, struct problem *problem)
{
    return refuse(problem, ERROR_NAME_TAKEN, "the name %s is someone else's", name);
}

static bool check_not_an_account(struct command_job *job, struct database *database)
{
    const struct occupant *occupant = &((struct companion *)job)->seating.occupant;
    struct stored_player account;
    return !players_find_account(database, occupant->name, &account) ||
           account.id == occupant->player || refuse_companion(occupant->name, &job->problem);
}

static void seat_companion(struct command_job *job)
{
    const struct companion *companion = (struct companion *)job;
    struct room *room =
        room_find(&server_of(job->session)->rooms, companion->lobby_id, &job->problem);
    if (room)
        room_submit(room, reply_when_done(job->session, companion->seating));
    else
        session_refuse(job->session, &job->problem);
}

static bool check_companion_name(const struct command_request *request, const char *name)
{
    const struct player *other = player_by_name(&request->server->sessions.players, name);
    if (other && other != request->player && other->session)
        return refuse_companion(name, request->problem);
    return name_check_unreserved(name, request->problem);
}

static bool run_join(const struct command_request *request)
{
    struct lobby_request seating;
    if (!seating_read(request, &seating) ||
        (seating.is_companion && !check_companion_name(request, seating.occupant.name)))
        return false;
    struct room *room = request_find_visible_room(request);
    if (!room)
        return false;
    if (lobby_seats_of_kind(&room->lobby, SEAT_EMPTY) && !quota_check_sitting(request))
        return false;
    if (!seating.is_companion) {
        seating.occupant.rating = members_rating(request->player, &room->lobby.settings);
        room_submit(room, reply_when_done(request->session, seating));
        return true;
    }
    struct companion *companion = memory_alloc(1, sizeof *companion);
    companion->job = (struct command_job){.run = check_not_an_account, .finish = seat_companion};
    companion->lobby_id = request->id;
    companion->seating = seating;
    command_job_start(&companion->job, request->session, JOB_READS);
    return true;
}

const struct command COMMAND_JOIN = {
    .verb = "JOIN",
    .run = run_join,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "code symbol guest",
    .usage = "lobby [code=CODE] [symbol=X] [guest=NAME]",
    .help = "Take a free seat.",
};

static bool run_add_ai(const struct command_request *request)
{
    struct lobby_request lobby_request = {.kind = decide_add_ai};
    if (!seating_read_ai(request, &lobby_request.occupant) ||
        !line_read_int(request->line, "seat", 1, MAX_PLAYERS, &lobby_request.seat,
                       request->problem))
        return false;
    struct room *room = room_find(&request->server->rooms, request->id, request->problem);
    if (!room)
        return false;
    const struct rules *rules = &room->lobby.settings.rules;
    if (lobby_request.occupant.ai.exact > 0 && rules->players != 2)
        return refuse(request->problem, ERROR_BAD_OPTION, "exact is for games of two players");
    if (!ai_check_rules(&lobby_request.occupant.ai, rules, request->problem) ||
        !quota_check_ai_game(request, room))
        return false;
    room_submit(room, reply_when_done(request->session, lobby_request));
    return true;
}

const struct command COMMAND_ADDAI = {
    .verb = "ADDAI",
    .run = run_add_ai,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "level skill exact seed engine seat",
    .usage = "lobby [level=1..10] [skill=1..25] [exact=N] [seed=N] [engine=NAME] [seat=N]",
    .help = "Fill a seat with an AI.",
};

static bool run_watch(const struct command_request *request)
{
    struct room *room = quota_check_watching(request) ? request_find_visible_room(request) : NULL;
    if (!room)
        return false;
    room_watch(room, request->player);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_WATCH = {
    .verb = "WATCH",
    .run = run_watch,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "code",
    .usage = "lobby [code=CODE]",
    .help = "Spectate.",
};

static bool run_leave(const struct command_request *request)
{
    struct room *room = room_find(&request->server->rooms, request->id, request->problem);
    if (!room)
        return false;
    if (lobby_is_held_by(&room->lobby, request->player->id) ||
        !members_find(room, request->player)) {
        room_submit(
            room, reply_when_done(request->session, (struct lobby_request){.kind = decide_leave}));
        return true;
    }
    room_stop_watching(room, request->player);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_LEAVE = {
    .verb = "LEAVE",
    .run = run_leave,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "lobby",
    .help = "Leave a lobby, resigning any game that you play there.",
};
