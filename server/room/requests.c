#include "server/room/requests.h"

#include <inttypes.h>
#include <sodium.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/apply.h"
#include "server/lobby/clock.h"
#include "server/room/commit.h"
#include "server/room/members.h"
#include "server/room/room_ai.h"
#include "server/runtime/log.h"
#include "server/runtime/now.h"

enum { RETRY_MS = SECOND_MS };

struct room_request {
    struct lobby_request request;
    struct session *session; /* that waits for the reply, if any */
    struct player *player;   /* retained; NULL for an AI and for the server */
    struct room_request *prev;
    struct room_request *next;
};

static struct room_request *room_request_new(struct room *room, struct session *session,
                                             struct lobby_request request)
{
    struct room_request *queued = memory_alloc(1, sizeof *queued);
    queued->request = request;
    queued->session = session;
    queued->player = session ? session->player : player_by_id(room->server, request.player);
    if (queued->player)
        queued->request.player = player_retain(queued->player)->id;
    return queued;
}

static void room_request_free(struct room_request *queued)
{
    player_release(queued->player);
    free(queued);
}

void requests_submit(struct room *room, struct session *session, struct lobby_request request)
{
    struct room_request *queued = room_request_new(room, session, request);
    if (session)
        session_wait(session);
    DL_APPEND(room->requests, queued);
    room_advance(room);
}

void requests_put_first(struct room *room, struct lobby_request request)
{
    struct room_request *queued = room_request_new(room, NULL, request);
    DL_PREPEND(room->requests, queued);
}

static struct room_request *take_request(struct room *room)
{
    struct room_request *queued = room->requests;
    if (queued)
        DL_DELETE(room->requests, queued);
    return queued;
}

static bool enters(const struct room_request *queued)
{
    return queued->player &&
           (queued->request.kind == REQUEST_JOIN || queued->request.kind == REQUEST_NOTHING);
}

static void reply(const struct room *room, const struct room_request *queued,
                  const struct decision *decision)
{
    const struct lobby *lobby = &room->lobby;
    const struct lobby_event *seated = decision_find(decision, EVENT_SEATED);
    if (!enters(queued) && !seated) {
        session_ok(queued->session);
        return;
    }
    struct buffer keys = {0};
    if (enters(queued))
        buffer_printf(&keys, " lobby=%" PRId64, lobby->id);
    if (seated)
        buffer_printf(&keys, " seat=%d", seated->seat);
    if (enters(queued) && lobby->code[0])
        buffer_printf(&keys, " code=%s", lobby->code);
    session_ok_with(queued->session, "%s", keys.bytes + 1);
    buffer_free(&keys);
}

static struct session *session_on_turn(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    int64_t player = lobby->seats[lobby_seat_on_turn(lobby)].occupant.player;
    for (const struct member *member = room->holders; member; member = member->next_in_room)
        if (member->player->id == player)
            return member->player->session;
    return NULL;
}

static void measure_lag(struct room *room)
{
    struct session *session = clock_is_charging(&room->lobby) ? session_on_turn(room) : NULL;
    if (session)
        room->lobby.stopwatch.lag_ms = (int)number_clamp(session_round_trip_ms(session), 0,
                                                         room->server->config->games.lag_ms);
}

static void note_end(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    const struct outcome *outcome = &lobby->game.outcome;
    room_ai_release(room);
    room->server->totals.games_ended++;
    log_info("game %" PRId64 " in lobby %" PRId64 " ended: reason=%s winner=%s plies=%d",
             lobby->game_id, lobby->id, END_REASON_NAMES[outcome->reason],
             outcome->winner ? lobby->lineup[outcome->winner].name : "none", lobby->game.ply);
}

static void remove_leaver(struct room *room, const struct room_request *queued)
{
    /* One who did not ask to leave has to be told. */
    if (!queued->session)
        members_say_goodbye(room, queued->player);
    members_leave(room, queued->player);
}

static void apply_commit(struct room *room, const struct room_request *queued,
                         const struct commit *commit)
{
    const struct decision *decision = &commit->decision;
    enum lobby_state state = room->lobby.state;
    struct buffer news = {0};
    int64_t started_ms = now_ms();
    lobby_apply(&room->lobby, decision, &news);
    if (queued->session)
        session_charge_work(queued->session, started_ms);
    commit_write_ratings(&news, commit);
    /* Whoever enters gets a snapshot instead, which holds the news. */
    members_send(room, &news, enters(queued) ? queued->player : NULL);
    buffer_free(&news);

    if (enters(queued))
        members_enter(room, queued->player);
    if (queued->request.kind == REQUEST_LEAVE)
        remove_leaver(room, queued);
    if (room->lobby.state != state || decision_find(decision, EVENT_SEATED))
        listing_mark_stale(&room->server->listing, room);
    if (decision_find(decision, EVENT_ENDED))
        note_end(room);
    room->server->totals.actions += decision_find(decision, EVENT_PLAYED) != NULL;
    measure_lag(room);
    if (queued->session)
        reply(room, queued, decision);
}

static void stall(struct room *room, const struct room_request *queued)
{
    room->server->totals.failed_commits++;
    room->is_stalled = true;
    room->is_closing = false;
    room->retry_at_ms = now_ms() + RETRY_MS;
    room_ai_start_over(room);
    if (queued->session)
        session_cannot_store(queued->session);
}

static void on_committed(struct commit *commit)
{
    struct room *room = commit->room;
    struct room_request *queued = commit->queued;
    room->commit = NULL;
    if (commit->job.failed) {
        stall(room, queued);
    } else {
        room->is_stored = true;
        room->is_stalled = false;
        room->journal_entries = commit->starts_afresh ? 1 : room->journal_entries + 1;
        apply_commit(room, queued, commit);
    }
    room_request_free(queued);
    if (room->is_closing)
        members_say_goodbye(room, NULL);
    if (room->is_closing || !room->is_stored)
        room_free(room);
    else
        room_advance(room);
}

static bool is_against_the_rules(const struct problem *problem)
{
    return problem->code == ERROR_OFF_BOARD || problem->code == ERROR_OCCUPIED ||
           problem->code == ERROR_ILLEGAL;
}

static void refuse_request(struct room *room, struct room_request *queued,
                           const struct problem *problem)
{
    if (queued->session)
        session_refuse(queued->session, problem);
    else if (queued->request.kind == REQUEST_ACT && is_against_the_rules(problem))
        room_ai_forfeit(room, queued->request.seat, problem->text);
    room_request_free(queued);
}

static bool may_start_a_game(const struct lobby_request *request)
{
    return request->kind == REQUEST_JOIN || request->kind == REQUEST_ADD_AI;
}

static void decide(struct room *room, struct room_request *queued, int64_t now_ms)
{
    struct identity *identity = &room->server->identity;
    struct moment moment = {now_ms, now_unix_seconds(), identity->last_game_id + 1,
                            may_start_a_game(&queued->request) ? randombytes_random() : 0};
    struct decision decision;
    struct problem problem;
    if (!lobby_decide(&room->lobby, &queued->request, &moment, &decision, &problem)) {
        refuse_request(room, queued, &problem);
        return;
    }
    /* Asking for nothing is how a room is opened, closed, and tries a failed disk again. */
    if (decision.count == 0 && queued->request.kind != REQUEST_NOTHING) {
        if (queued->session)
            session_ok(queued->session);
        room_request_free(queued);
        return;
    }
    if (decision_find(&decision, EVENT_STARTED))
        identity->last_game_id = moment.next_game_id;
    room->commit = commit_start(room, queued, &decision, on_committed);
}

void requests_decide(struct room *room, int64_t now_ms)
{
    for (struct room_request *queued; !room->commit && (queued = take_request(room));)
        decide(room, queued, now_ms);
}

void requests_refuse_all(struct room *room)
{
    static const struct problem CLOSED = {ERROR_NO_LOBBY, "the lobby has closed"};
    for (struct room_request *queued; (queued = take_request(room));)
        refuse_request(room, queued, &CLOSED);
}
