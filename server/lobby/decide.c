#include "server/lobby/decide.h"

#include <inttypes.h>
#include <string.h>

#include "server/lobby/clock.h"
#include "server/lobby/hearing.h"

static bool decide_nothing(const struct hearing *hearing)
{
    (void)hearing;
    return true;
}

static bool (*const DECIDERS[])(const struct hearing *) = {
    [REQUEST_NOTHING] = decide_nothing, [REQUEST_JOIN] = decide_join,
    [REQUEST_ADD_AI] = decide_add_ai,   [REQUEST_LEAVE] = decide_leave,
    [REQUEST_ACT] = decide_act,         [REQUEST_RESIGN] = decide_resign,
    [REQUEST_FORFEIT] = decide_forfeit, [REQUEST_ASK] = decide_ask,
    [REQUEST_DECLINE] = decide_decline,
};

bool lobby_decide(const struct lobby *lobby, const struct request *request,
                  const struct moment *moment, struct decision *decision, struct problem *problem)
{
    seat_set own = request->player == NO_PLAYER ? seat_bit(request->seat)
                                                : lobby_seats_of(lobby, request->player);
    decision->count = 0;
    return DECIDERS[request->kind](
        &(struct hearing){lobby, request, moment, own, decision, problem});
}

bool hearing_check_seated(const struct hearing *hearing)
{
    return hearing->own || refuse(hearing->problem, ERROR_NOT_SEATED,
                                  "you have no seat in lobby %" PRId64, hearing->lobby->id);
}

bool hearing_check_playing(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    int64_t turn = hearing->request->turn;
    if (!hearing_check_seated(hearing))
        return false;
    if (lobby->state == LOBBY_WAITING)
        return refuse(hearing->problem, ERROR_NOT_PLAYING,
                      "the game starts when every seat is taken");
    if (lobby->state == LOBBY_OVER)
        return refuse(hearing->problem, ERROR_NOT_PLAYING, "the game is over");
    if (!(hearing->own & lobby_seats_in_play(lobby)))
        return refuse(hearing->problem, ERROR_NOT_PLAYING, "you are out of this game");
    if (turn != ANY_TURN && turn != lobby->turn)
        return refuse(hearing->problem, ERROR_STALE, "that turn is not the current one, %" PRId64,
                      lobby->turn);
    return true;
}

void hearing_start_game(const struct hearing *hearing, const int *seats)
{
    struct start start = {hearing->moment->next_game_id, hearing->moment->unix_seconds, {0}};
    memcpy(start.seats, seats, sizeof start.seats);
    decision_add(hearing->decision, (struct lobby_event){EVENT_STARTED, .start = start});
}

void hearing_stop_clock(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    int seat = lobby_seat_on_turn(lobby);
    if (clock_is_charging(lobby))
        decision_add(
            hearing->decision,
            (struct lobby_event){EVENT_CLOCKED, seat,
                                 .left_ms = clock_left_ms(lobby, seat, hearing->moment->now_ms)});
}
