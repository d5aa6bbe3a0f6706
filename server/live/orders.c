#include "server/live/orders.h"

#include <inttypes.h>
#include <sodium.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/host/log.h"
#include "server/host/now.h"
#include "server/live/audience.h"
#include "server/live/commit.h"
#include "server/live/room_ai.h"
#include "server/lobby/apply.h"
#include "server/lobby/clock.h"

enum { RETRY_MS = SECOND_MS };

struct order {
    struct request request;
    struct session *session; /* that waits for the reply, if any */
    struct player *player;   /* retained; NULL for an AI and for the server */
    struct order *prev;
    struct order *next;
};

static struct order *order_new(struct room *room, struct session *session, struct request request)
{
    struct order *order = memory_alloc(1, sizeof *order);
    order->request = request;
    order->session = session;
    order->player = session ? session->player : player_by_id(room->hub, request.player);
    if (order->player)
        order->request.player = player_retain(order->player)->id;
    return order;
}

static void order_free(struct order *order)
{
    player_release(order->player);
    free(order);
}

void orders_submit(struct room *room, struct session *session, struct request request)
{
    struct order *order = order_new(room, session, request);
    if (session)
        session_wait(session);
    DL_APPEND(room->orders, order);
    room_settle(room);
}

void orders_put_first(struct room *room, struct request request)
{
    struct order *order = order_new(room, NULL, request);
    DL_PREPEND(room->orders, order);
}

static struct order *take_order(struct room *room)
{
    struct order *order = room->orders;
    if (order)
        DL_DELETE(room->orders, order);
    return order;
}

static bool enters(const struct order *order)
{
    return order->player &&
           (order->request.kind == REQUEST_JOIN || order->request.kind == REQUEST_NOTHING);
}

static void reply(const struct room *room, const struct order *order,
                  const struct decision *decision)
{
    const struct lobby *lobby = &room->lobby;
    const struct lobby_event *seated = decision_find(decision, EVENT_SEATED);
    if (!enters(order) && !seated) {
        session_ok(order->session);
        return;
    }
    struct buffer keys = {0};
    if (enters(order))
        buffer_printf(&keys, " lobby=%" PRId64, lobby->id);
    if (seated)
        buffer_printf(&keys, " seat=%d", seated->seat);
    if (enters(order) && lobby->code[0])
        buffer_printf(&keys, " code=%s", lobby->code);
    session_ok_with(order->session, "%s", keys.bytes + 1);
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
        room->lobby.stopwatch.lag_ms =
            (int)number_clamp(session_round_trip_ms(session), 0, room->hub->config->games.lag_ms);
}

static void note_end(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    const struct outcome *outcome = &lobby->game.outcome;
    room_ai_release(room);
    room->hub->totals.games_ended++;
    log_info("game %" PRId64 " in lobby %" PRId64 " ended: reason=%s winner=%s plies=%d",
             lobby->game_id, lobby->id, END_REASON_NAMES[outcome->reason],
             outcome->winner ? lobby->lineup[outcome->winner].name : "none", lobby->game.ply);
}

static void see_out(struct room *room, const struct order *order)
{
    /* One who did not ask to leave has to be told. */
    if (!order->session)
        audience_say_goodbye(room, order->player);
    audience_leave(room, order->player);
}

static void carry_out(struct room *room, const struct order *order, const struct commit *commit)
{
    const struct decision *decision = &commit->decision;
    enum lobby_state state = room->lobby.state;
    struct buffer news = {0};
    int64_t started_ms = now_ms();
    lobby_apply(&room->lobby, decision, &news);
    if (order->session)
        session_charge_work(order->session, started_ms);
    commit_write_ratings(&news, commit);
    /* Whoever enters gets a snapshot instead, which holds the news. */
    audience_send(room, &news, enters(order) ? order->player : NULL);
    buffer_free(&news);

    if (enters(order))
        audience_enter(room, order->player);
    if (order->request.kind == REQUEST_LEAVE)
        see_out(room, order);
    if (room->lobby.state != state || decision_find(decision, EVENT_SEATED))
        listing_mark_stale(&room->hub->listing, room);
    if (decision_find(decision, EVENT_ENDED))
        note_end(room);
    room->hub->totals.actions += decision_find(decision, EVENT_PLAYED) != NULL;
    measure_lag(room);
    if (order->session)
        reply(room, order, decision);
}

static void stall(struct room *room, const struct order *order)
{
    room->hub->totals.failed_commits++;
    room->is_stalled = true;
    room->is_closing = false;
    room->retry_at_ms = now_ms() + RETRY_MS;
    room_ai_start_over(room);
    if (order->session)
        session_cannot_store(order->session);
}

static void on_committed(struct commit *commit)
{
    struct room *room = commit->room;
    struct order *order = commit->order;
    room->commit = NULL;
    if (commit->job.failed) {
        stall(room, order);
    } else {
        room->is_stored = true;
        room->is_stalled = false;
        room->journal_entries = commit->starts_afresh ? 1 : room->journal_entries + 1;
        carry_out(room, order, commit);
    }
    order_free(order);
    if (room->is_closing)
        audience_say_goodbye(room, NULL);
    if (room->is_closing || !room->is_stored)
        room_free(room);
    else
        room_settle(room);
}

static bool is_against_the_rules(const struct problem *problem)
{
    return problem->code == ERROR_OFF_BOARD || problem->code == ERROR_OCCUPIED ||
           problem->code == ERROR_ILLEGAL;
}

static void turn_down(struct room *room, struct order *order, const struct problem *problem)
{
    if (order->session)
        session_refuse(order->session, problem);
    else if (order->request.kind == REQUEST_ACT && is_against_the_rules(problem))
        room_ai_forfeit(room, order->request.seat, problem->text);
    order_free(order);
}

static bool may_start_a_game(const struct request *request)
{
    return request->kind == REQUEST_JOIN || request->kind == REQUEST_ADD_AI;
}

static void hear(struct room *room, struct order *order, int64_t now_ms)
{
    struct identity *identity = &room->hub->identity;
    struct moment moment = {now_ms, now_unix_seconds(), identity->last_game_id + 1,
                            may_start_a_game(&order->request) ? randombytes_random() : 0};
    struct decision decision;
    struct problem problem;
    if (!lobby_decide(&room->lobby, &order->request, &moment, &decision, &problem)) {
        turn_down(room, order, &problem);
        return;
    }
    /* Asking for nothing is how a room is opened, closed, and tries a failed disk again. */
    if (decision.count == 0 && order->request.kind != REQUEST_NOTHING) {
        if (order->session)
            session_ok(order->session);
        order_free(order);
        return;
    }
    if (decision_find(&decision, EVENT_STARTED))
        identity->last_game_id = moment.next_game_id;
    room->commit = commit_start(room, order, &decision, on_committed);
}

void orders_hear(struct room *room, int64_t now_ms)
{
    for (struct order *order; !room->commit && (order = take_order(room));)
        hear(room, order, now_ms);
}

void orders_refuse_all(struct room *room)
{
    static const struct problem CLOSED = {ERROR_NO_LOBBY, "the lobby has closed"};
    for (struct order *order; (order = take_order(room));)
        turn_down(room, order, &CLOSED);
}
