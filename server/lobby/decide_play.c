/* Answering a turn, and dropping out. */
#include "common/game/referee.h"
#include "server/lobby/clock.h"
#include "server/lobby/hearing.h"

static void end_game(const struct hearing *hearing, struct outcome outcome)
{
    decision_add(hearing->decision, (struct lobby_event){EVENT_ENDED, .outcome = outcome});
}

bool decide_act(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    if (!hearing_check_playing(hearing))
        return false;
    int seat = lobby_seat_on_turn(lobby);
    if (!seat_in(hearing->own, seat))
        return refuse(hearing->problem, ERROR_NOT_YOUR_TURN, "it is %s's turn",
                      lobby->seats[seat].occupant.name);
    struct action action = hearing->request->action;
    if (!referee_check(&lobby->game, &action, hearing->problem))
        return false;

    if (clock_is_charging(lobby)) {
        int64_t left_ms = clock_left_ms(lobby, seat, hearing->moment->now_ms) +
                          lobby->settings.clock.increment_ms;
        decision_add(hearing->decision,
                     (struct lobby_event){EVENT_CLOCKED, seat, .left_ms = left_ms});
    }
    decision_add(hearing->decision, (struct lobby_event){EVENT_PLAYED, .action = action});
    struct outcome outcome = referee_judge(&lobby->game, &action);
    if (outcome.reason != END_NONE)
        end_game(hearing, outcome);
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

void hearing_drop_out(const struct hearing *hearing, seat_set seats, enum end_reason reason)
{
    const struct lobby *lobby = hearing->lobby;
    seat_set left = lobby_seats_in_play(lobby);
    seats &= left;
    if (seats == 0)
        return;
    bool ends = seats == left || is_single(left & ~seats);
    if (ends || seat_in(seats, lobby_seat_on_turn(lobby)))
        hearing_stop_clock(hearing);
    /* Nobody has agreed to the proposal with this change in it. */
    if (!ends && lobby->proposal.agreed)
        decision_add(hearing->decision, (struct lobby_event){EVENT_DECLINED, seat_first(seats),
                                                             .what = lobby->proposal.what});
    while ((seats & left) && !is_single(left)) {
        int seat = foremost(lobby, seats & left);
        left &= ~seat_bit(seat);
        if (lobby_seat_count(lobby) > 2)
            decision_add(hearing->decision, (struct lobby_event){EVENT_DROPPED, .seat = seat});
    }
    if (ends)
        end_game(hearing, (struct outcome){reason, .winner = seat_first(left)});
}

bool decide_resign(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    int seat = hearing->request->seat;
    if (seat > lobby_seat_count(lobby))
        return refuse(hearing->problem, ERROR_BAD_OPTION, "this lobby has seats 1 to %d",
                      lobby_seat_count(lobby));
    if (seat != NO_SEAT && hearing->own && !seat_in(hearing->own, seat))
        return refuse(hearing->problem, ERROR_DENIED, "seat %d is not yours", seat);
    if (!hearing_check_playing(hearing))
        return false;
    if (seat == NO_SEAT)
        seat = foremost(lobby, hearing->own & lobby_seats_in_play(lobby));
    if (lobby->seats[seat].out)
        return refuse(hearing->problem, ERROR_NOT_PLAYING, "seat %d is already out", seat);
    hearing_drop_out(hearing, seat_bit(seat), END_RESIGN);
    return true;
}

bool decide_forfeit(const struct hearing *hearing)
{
    if (!hearing_check_playing(hearing))
        return false;
    if (hearing->request->reason != END_ABORTED) {
        hearing_drop_out(hearing, hearing->own, hearing->request->reason);
        return true;
    }
    hearing_stop_clock(hearing);
    end_game(hearing, (struct outcome){.reason = END_ABORTED});
    return true;
}
