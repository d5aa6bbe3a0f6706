/* Answering a turn, and dropping out. */
#include "common/game/referee.h"
#include "server/lobby/clock.h"
#include "server/lobby/decide_context.h"

static void end_game(const struct decide_context *context, struct outcome outcome)
{
    decision_add(context->decision, (struct change){CHANGE_ENDED, .outcome = outcome});
}

bool decide_act(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    if (!decide_check_playing(context))
        return false;
    int seat = lobby_seat_on_turn(lobby);
    if (!seat_in(context->own, seat))
        return refuse(context->problem, ERROR_NOT_YOUR_TURN, "it is %s's turn",
                      lobby->seats[seat].occupant.name);
    struct action action = context->request->action;
    if (!referee_check(&lobby->game, &action, context->problem))
        return false;

    if (clock_is_charging(lobby)) {
        int64_t left_ms = clock_left_ms(lobby, seat, context->moment->now_ms) +
                          lobby->settings.clock.increment_ms;
        decision_add(context->decision, (struct change){CHANGE_CLOCKED, seat, .left_ms = left_ms});
    }
    decision_add(context->decision, (struct change){CHANGE_PLAYED, .action = action});
    struct outcome outcome = referee_judge(&lobby->game, &action);
    if (outcome.reason != END_NONE)
        end_game(context, outcome);
    return true;
}

/* The seat on turn if it is among them, else the lowest. */
static int foremost(const struct lobby *lobby, seat_set seats)
{
    int on_turn = lobby_seat_on_turn(lobby);
    return seat_in(seats, on_turn) ? on_turn : seat_first(seats);
}

static bool is_single(seat_set seats)
{
    return seats == seat_bit(seat_first(seats));
}

void decide_drop_out(const struct decide_context *context, seat_set seats, enum end_reason reason)
{
    const struct lobby *lobby = context->lobby;
    seat_set left = lobby_seats_in_play(lobby);
    seats &= left;
    if (seats == 0)
        return;
    bool ends = seats == left || is_single(left & ~seats);
    if (ends || seat_in(seats, lobby_seat_on_turn(lobby)))
        decide_stop_clock(context);
    /* Nobody has agreed to the proposal with this change in it. */
    if (!ends && lobby->proposal.agreed)
        decision_add(context->decision, (struct change){CHANGE_DECLINED, seat_first(seats),
                                                        .what = lobby->proposal.what});
    while ((seats & left) && !is_single(left)) {
        int seat = foremost(lobby, seats & left);
        left &= ~seat_bit(seat);
        if (lobby_seat_count(lobby) > 2)
            decision_add(context->decision, (struct change){CHANGE_DROPPED, .seat = seat});
    }
    if (ends)
        end_game(context, (struct outcome){reason, .winner = seat_first(left)});
}

bool decide_resign(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    int seat = context->request->seat;
    if (seat > lobby_seat_count(lobby))
        return refuse(context->problem, ERROR_BAD_OPTION, "this lobby has seats 1 to %d",
                      lobby_seat_count(lobby));
    if (seat != NO_SEAT && context->own && !seat_in(context->own, seat))
        return refuse(context->problem, ERROR_DENIED, "seat %d is not yours", seat);
    if (!decide_check_playing(context))
        return false;
    if (seat == NO_SEAT)
        seat = foremost(lobby, context->own & lobby_seats_in_play(lobby));
    if (lobby->seats[seat].out)
        return refuse(context->problem, ERROR_NOT_PLAYING, "seat %d is already out", seat);
    decide_drop_out(context, seat_bit(seat), END_RESIGN);
    return true;
}

static bool call_off(const struct decide_context *context)
{
    decide_stop_clock(context);
    end_game(context, (struct outcome){.reason = END_ABORTED});
    return true;
}

bool decide_abort(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    if (!decide_check_playing(context))
        return false;
    if (lobby_is_tournament_game(lobby))
        return refuse(context->problem, ERROR_DENIED, "a tournament game cannot be called off");
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (seat_in(context->own, seat) && lobby_seat_is_engaged(lobby, seat))
            return refuse(
                context->problem, ERROR_DENIED, "%s, so it is too late to call the game off",
                seat_in(lobby->acted, seat) ? "you have played" : "you have seen the opening");
    return call_off(context);
}

bool decide_forfeit(const struct decide_context *context)
{
    if (!decide_check_playing(context))
        return false;
    if (context->request->reason == END_ABORTED)
        return call_off(context);
    decide_drop_out(context, context->own, context->request->reason);
    return true;
}
