#include "server/room/requests.h"

#include <inttypes.h>
#include <sodium.h>

#include "common/base/number.h"
#include "common/sys/now.h"
#include "server/lobby/announce.h"
#include "server/lobby/apply.h"
#include "server/lobby/clock.h"
#include "server/room/charges.h"
#include "server/room/members.h"
#include "server/room/room_ai.h"
#include "server/runtime/log.h"

enum {
    RETRY_MS = SECOND_MS,
    LISTED_PLIES = 10, /* the list's followers hear of a game once in so many moves */
};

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
        room->lobby.stopwatch.lag_ms =
            (int)number_clamp(session_round_trip_ms(session), 0, room->rooms->config->games.lag_ms);
}

static void note_end(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    const struct outcome *outcome = &lobby->game.outcome;
    room_ai_release(room);
    room->rooms->totals.games_ended++;
    log_info("game %" PRId64 " in lobby %" PRId64 " ended: reason=%s winner=%s plies=%d",
             lobby->game_id, lobby->id, END_REASON_NAMES[outcome->reason],
             outcome->winner ? lobby->lineup[outcome->winner].name : "none", lobby->game.ply);
}

static bool enters(const struct room_request *request)
{
    request_decider *kind = request->lobby_request.kind;
    return request->player && (kind == decide_join || kind == decide_nothing);
}

static void apply_and_announce(struct room *room, const struct commit *commit)
{
    struct buffer news = {0};
    lobby_apply(&room->lobby, &commit->decision, &news);
    commit_finish_hooks(commit, &news);
    /* Whoever enters gets a snapshot instead, which holds the news. */
    members_send(room, &news, enters(commit->request) ? commit->request->player : NULL);
    buffer_free(&news);
}

/* Those whom the server has seated, connected or not. */
static void bring_in_pair(struct room *room)
{
    struct lobby *lobby = &room->lobby;
    for (int seat = 1; seat <= 2; seat++) {
        struct player *player = player_by_id(room->rooms->players, lobby->reserved[seat]);
        if (player)
            members_enter(room, player);
    }
    lobby->missed_start = lobby_seats_away(lobby);
}

static void grant(struct room *room, const struct commit *commit)
{
    struct room_request *request = commit->request;
    const struct decision *decision = &commit->decision;
    enum lobby_state state = room->lobby.state;
    apply_and_announce(room, commit);

    if (enters(request))
        members_enter(room, request->player);
    if (request->lobby_request.kind == decide_seat_pair)
        bring_in_pair(room);
    if (request->lobby_request.kind == decide_leave)
        members_leave(room, request->player);
    bool is_milestone =
        decision_find(decision, CHANGE_PLAYED) && room->lobby.game.ply % LISTED_PLIES == 0;
    if (room->lobby.state != state || decision_find(decision, CHANGE_SEATED) || is_milestone)
        room->is_listing_stale = true;
    if (decision_find(decision, CHANGE_ENDED))
        note_end(room);
    room->rooms->totals.actions += decision_find(decision, CHANGE_PLAYED) != NULL;
    measure_lag(room);
    room_request_finish(request, &(struct room_result){room, NULL, decision, enters(request)});
}

static void turn_down(struct room *room, struct room_request *request,
                      const struct problem *problem)
{
    room_request_finish(
        request, &(struct room_result){room_is_open(room) ? room : NULL, .problem = problem});
}

/* Nothing could have been stored since the request came, so time has stood since then. */
static void stall(struct room *room, const struct room_request *request)
{
    clock_run(&room->lobby, false, request->arrived_ms);
    room->rooms->totals.failed_commits++;
    room->is_closing = false;
    room->retry_at_ms = now_ms() + RETRY_MS;
    room_ai_start_over(room);
}

static void repeat_turn(const struct room *room)
{
    struct buffer news = {0};
    announce_turn(&news, &room->lobby, now_ms());
    members_send(room, &news, NULL);
    buffer_free(&news);
}

void requests_finish(const struct commit *commit)
{
    struct room *room = commit->room;
    struct lobby *lobby = &room->lobby;
    bool was_stalled = lobby->is_stalled;
    int64_t turn = lobby->turn;
    lobby->is_stalled = commit->job.fault != FAULT_NONE;
    if (commit->job.fault) {
        struct problem failure = store_failure(&commit->job);
        stall(room, commit->request);
        turn_down(room, commit->request, &failure);
    } else {
        room->is_stored = true;
        room->journal_entries = commit->starts_afresh ? 1 : room->journal_entries + 1;
        grant(room, commit);
    }
    if (lobby->is_stalled != was_stalled && lobby->state == LOBBY_PLAYING && lobby->turn == turn)
        repeat_turn(room);
}

static bool may_start_a_game(const struct lobby_request *request)
{
    return request->kind == decide_join || request->kind == decide_add_ai;
}

static void decide(struct room *room, struct room_request *request, commit_callback *on_committed)
{
    const struct lobby_request *asked = &request->lobby_request;
    struct identity *identity = room->rooms->identity;
    struct moment moment = {request->arrived_ms, now_unix_seconds(), identity->last_game_id + 1,
                            may_start_a_game(asked) ? randombytes_random() : 0};
    struct decision decision;
    struct problem problem;
    if (!lobby_decide(&room->lobby, asked, &moment, &decision, &problem) ||
        !charges_check(room, request, &decision, &problem)) {
        turn_down(room, request, &problem);
        return;
    }
    /* An empty request is stored all the same: it opens or closes a room, or tries the disk again.
     */
    if (decision.count == 0 && asked->kind != decide_nothing) {
        room_request_finish(request, &(struct room_result){room, .decision = &decision});
        return;
    }
    if (decision_find(&decision, CHANGE_STARTED))
        identity->last_game_id = moment.next_game_id;
    if (decision_ends_turn(&decision))
        clock_run(&room->lobby, false, request->arrived_ms);
    room->commit = commit_start(room, request, &decision, on_committed);
}

bool requests_decide_next(struct room *room, commit_callback *on_committed)
{
    struct room_request *request = room->commit ? NULL : request_queue_take(room);
    if (request)
        decide(room, request, on_committed);
    return request != NULL;
}

void requests_refuse_all(struct room *room)
{
    static const struct problem CLOSED = {ERROR_NO_LOBBY, "the lobby has closed"};
    for (struct room_request *request; (request = request_queue_take(room));)
        turn_down(room, request, &CLOSED);
}
