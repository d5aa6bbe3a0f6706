#include "server/room/room_ai.h"

#include <inttypes.h>

#include "common/base/number.h"
#include "server/lobby/clock.h"
#include "server/room/charges.h"
#include "server/room/fair_play.h"
#include "server/room/members.h"
#include "server/room/request_queue.h"
#include "server/runtime/log.h"

/* Pacing may take at most this share of what is on a clock. */
enum { PACES_PER_CLOCK = 50 };

/* It takes a five or blocks one, and looks no further. */
enum { THOUGHTLESS_LEVEL = 3 };

/* An AI's move cannot be refused, so AIs whose payer runs low play this much slower. */
enum { THRIFTY_PACES = 10 };

static seat_set ai_seats(const struct lobby *lobby)
{
    return lobby_seats_of_kind(lobby, SEAT_AI) & lobby_seats_in_play(lobby);
}

static struct ai_job *submit(struct room *room, enum ai_request_kind kind, int seat, int64_t now_ms,
                             ai_callback *callback)
{
    const struct lobby *lobby = &room->lobby;
    struct ai_request request = {
        .kind = kind,
        .game = &lobby->game,
        .player = lobby->seats[seat].occupant.ai,
        .seat = seat,
        .game_id = lobby->game_id,
        .increment_ms = lobby->settings.clock.increment_ms,
        .owner = lobby_creator(lobby),
    };
    /* The score has grown with each rematch, so a skill does not play the same game again. */
    for (int i = 1; request.player.skill && i <= lobby->settings.rules.players; i++)
        request.player.seed += (uint64_t)lobby->seats[i].half_points;
    if (kind == AI_PLAY && fair_play_forbids_ai_move(room->rooms, lobby)) {
        request.player = (struct ai_player){.level = THOUGHTLESS_LEVEL};
        members_note(room, "ai-referee",
                     "a rated game has this position, so %s plays it without thinking",
                     lobby->seats[seat].occupant.name);
    }
    if (lobby->settings.clock.base_ms > 0)
        request.left_ms = number_clamp(clock_left_ms(lobby, seat, now_ms), 1, INT64_MAX);
    return ai_submit(room->rooms->ai, &request, callback, room);
}

static void cancel(struct ai_job **job)
{
    ai_cancel(*job);
    *job = NULL;
}

static void forfeit(struct room *room, int seat, const char *why)
{
    const char *name = room->lobby.seats[seat].occupant.name;
    log_error("lobby %" PRId64 ": %s forfeits: %s", room->lobby.id, name, why);
    members_note(room, "ai-referee", "%s forfeits: %s", name, why);
    request_queue_add_first(room, (struct lobby_request){decide_forfeit, .seat = seat,
                                                         .turn = room->lobby.turn,
                                                         .reason = END_ABANDONED});
}

static bool is_against_the_rules(const struct problem *problem)
{
    return problem->code == ERROR_OFF_BOARD || problem->code == ERROR_OCCUPIED ||
           problem->code == ERROR_ILLEGAL;
}

static void on_move_done(const struct room_request *request, const struct room_result *result)
{
    if (result->problem && is_against_the_rules(result->problem))
        forfeit(result->room, request->lobby_request.seat, result->problem->text);
}

static void on_move(void *context, const struct ai_answer *answer)
{
    struct room *room = context;
    int seat = lobby_seat_on_turn(&room->lobby);
    room->ai.move = NULL;
    if (answer->failure) {
        forfeit(room, seat, answer->failure);
        return;
    }
    struct lobby_request move = {decide_act, .seat = seat, .turn = room->ai.move_turn,
                                 .action = answer->action};
    request_queue_add(room, (struct room_request){move, .done = on_move_done});
}

static void on_draw(void *context, const struct ai_answer *answer)
{
    struct room *room = context;
    room->ai.draw = NULL;
    struct lobby_request reply = {answer->takes_draw ? decide_ask : decide_decline,
                                  .seat = room->ai.draw_seat, .turn = room->ai.draw_turn,
                                  .what = PROPOSAL_DRAW};
    request_queue_add(room, (struct room_request){.lobby_request = reply});
}

/* A person gets an answer at once, but one AI after another would be too quick to follow. */
static int64_t pace_ms(const struct room *room, int64_t now_ms)
{
    const struct lobby *lobby = &room->lobby;
    const struct game *game = &lobby->game;
    bool only_ais = ai_seats(lobby) == lobby_seats_in_play(lobby);
    int last = game->action_count > 0 ? game->actions[game->action_count - 1].seat : NO_SEAT;
    if (!only_ais && !seat_in(ai_seats(lobby), last))
        return 0;
    int64_t usual_ms = room->rooms->config->ai.pace_ms;
    if (charges_run_low(room))
        usual_ms *= THRIFTY_PACES;
    if (lobby->settings.clock.base_ms == 0)
        return usual_ms;
    return number_clamp(clock_left_ms(lobby, lobby_seat_on_turn(lobby), now_ms) / PACES_PER_CLOCK,
                        0, usual_ms);
}

static bool move_is_wanted(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    return room->ai.move_turn != lobby->turn && seat_in(ai_seats(lobby), lobby_seat_on_turn(lobby));
}

int64_t room_ai_start_time_ms(const struct room *room)
{
    return move_is_wanted(room) ? room->ai.start_at_ms : NEVER_MS;
}

static void update_move(struct room *room, bool may_start, int64_t now_ms)
{
    const struct lobby *lobby = &room->lobby;
    if (room->ai.move_turn != lobby->turn)
        cancel(&room->ai.move);
    if (!may_start || !move_is_wanted(room))
        return;
    if (room->ai.paced_turn != lobby->turn) {
        room->ai.paced_turn = lobby->turn;
        room->ai.start_at_ms = now_ms + pace_ms(room, now_ms);
    }
    if (room->ai.start_at_ms > now_ms)
        return;
    room->ai.move_turn = lobby->turn;
    room->ai.move = submit(room, AI_PLAY, lobby_seat_on_turn(lobby), now_ms, on_move);
}

static void update_draw(struct room *room, bool may_start, int64_t now_ms)
{
    const struct lobby *lobby = &room->lobby;
    bool is_on_offer = lobby->proposal.agreed && lobby->proposal.what == PROPOSAL_DRAW;
    int seat = is_on_offer ? seat_first(ai_seats(lobby) & ~lobby->proposal.agreed) : NO_SEAT;
    if (seat != room->ai.draw_seat || lobby->turn != room->ai.draw_turn) {
        cancel(&room->ai.draw);
        room->ai.draw_seat = NO_SEAT;
    }
    if (!may_start || seat == room->ai.draw_seat)
        return;
    room->ai.draw_seat = seat;
    room->ai.draw_turn = lobby->turn;
    room->ai.draw = submit(room, AI_DRAW, seat, now_ms, on_draw);
}

static void set_counted(struct room *room, bool is_counted)
{
    room->rooms->ai_games += is_counted - room->ai.is_counted;
    room->ai.is_counted = is_counted;
}

void room_ai_update(struct room *room, int64_t now_ms)
{
    const struct lobby *lobby = &room->lobby;
    if (lobby->state != LOBBY_PLAYING)
        return;
    bool may_start = !room->commit && !lobby->is_stalled && !room->rooms->stopping;
    update_move(room, may_start, now_ms);
    update_draw(room, may_start, now_ms);
    set_counted(room, ai_seats(lobby) && clock_is_attended(lobby));
}

void room_ai_start_over(struct room *room)
{
    cancel(&room->ai.move);
    cancel(&room->ai.draw);
    room->ai.move_turn = ANY_TURN;
    room->ai.draw_seat = NO_SEAT;
}

void room_ai_release(struct room *room)
{
    room_ai_start_over(room);
    set_counted(room, false);
    if (room->rooms->ai && room->lobby.state != LOBBY_WAITING)
        ai_forget_game(room->rooms->ai, room->lobby.game_id);
}
