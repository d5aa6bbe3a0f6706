#include "server/lobby/decide.h"

#include <inttypes.h>
#include <string.h>

#include "server/lobby/clock.h"
#include "server/lobby/decide_context.h"

bool decide_nothing(const struct decide_context *context)
{
    (void)context;
    return true;
}

bool lobby_decide(const struct lobby *lobby, const struct lobby_request *request,
                  const struct moment *moment, struct decision *decision, struct problem *problem)
{
    seat_set own = request->player == NO_PLAYER ? seat_bit(request->seat)
                                                : lobby_seats_of(lobby, request->player);
    decision->count = 0;
    return request->kind(&(struct decide_context){lobby, request, moment, own, decision, problem});
}

bool decide_check_seated(const struct decide_context *context)
{
    return context->own || refuse(context->problem, ERROR_NOT_SEATED,
                                  "you have no seat in lobby %" PRId64, context->lobby->id);
}

bool decide_check_playing(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    int64_t turn = context->request->turn;
    if (!decide_check_seated(context))
        return false;
    if (lobby->state == LOBBY_WAITING)
        return refuse(context->problem, ERROR_NOT_PLAYING,
                      "the game starts when every seat is taken");
    if (lobby->state == LOBBY_OVER)
        return refuse(context->problem, ERROR_NOT_PLAYING, "the game is over");
    if (!(context->own & lobby_seats_in_play(lobby)))
        return refuse(context->problem, ERROR_NOT_PLAYING, "you are out of this game");
    if (turn != ANY_TURN && turn != lobby->turn)
        return refuse(context->problem, ERROR_STALE, "that turn is not the current one, %" PRId64,
                      lobby->turn);
    return true;
}

void decide_start_game(const struct decide_context *context, const int *seats)
{
    struct start start = {context->moment->next_game_id, context->moment->unix_seconds, {0}};
    memcpy(start.seats, seats, sizeof start.seats);
    decision_add(context->decision, (struct change){CHANGE_STARTED, .start = start});
}

void decide_stop_clock(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    int seat = lobby_seat_on_turn(lobby);
    if (clock_is_charging(lobby))
        decision_add(context->decision, (struct change){CHANGE_CLOCKED, seat,
                                                        .left_ms = clock_left_ms(
                                                            lobby, seat, context->moment->now_ms)});
}
