/* Sitting down and getting up. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/random.h"
#include "common/render/symbols.h"
#include "server/lobby/decide_context.h"

static const char *choose_symbol(const struct lobby *lobby, int seat, const char *wish)
{
    const char *taken[MAX_PLAYERS + 1] = {0};
    for (int other = 1; other <= lobby_seat_count(lobby); other++)
        taken[other] = lobby->seats[other].occupant.symbol;
    return *wish && symbol_is_free(taken, seat, wish) ? wish : symbol_find_free(taken, seat);
}

static void start_first_game(const struct decide_context *context)
{
    int players = lobby_seat_count(context->lobby);
    int first = context->lobby->settings.first;
    if (first == NO_SEAT)
        first = random_below(&(struct random){context->moment->seed}, players) + 1;
    int seats[MAX_PLAYERS + 1] = {0};
    for (int color = 1, seat = first; color <= players; color++, seat++)
        seats[color] = seat > players ? seat - players : seat;
    decide_start_game(context, seats);
}

static bool take_seat(const struct decide_context *context, int seat)
{
    const struct lobby *lobby = context->lobby;
    struct change seated = {CHANGE_SEATED, seat, .occupant = context->request->occupant};
    snprintf(seated.occupant.symbol, SYMBOL_BYTES, "%s",
             choose_symbol(lobby, seat, context->request->occupant.symbol));
    decision_add(context->decision, seated);
    if (lobby_seats_of_kind(lobby, SEAT_EMPTY) == seat_bit(seat))
        start_first_game(context);
    return true;
}

/* The one reserved for the player, else the first that is open to anyone. */
static bool take_free_seat(const struct decide_context *context, int64_t player)
{
    const struct lobby *lobby = context->lobby;
    seat_set empty = lobby_seats_of_kind(lobby, SEAT_EMPTY);
    if (!empty)
        return refuse(context->problem, ERROR_FULL, "every seat in lobby %" PRId64 " is taken",
                      lobby->id);
    seat_set allowed = empty & lobby_seats_reserved_for(lobby, player);
    if (!allowed)
        allowed = empty & lobby_seats_reserved_for(lobby, NO_PLAYER);
    if (!allowed)
        return refuse(context->problem, ERROR_DENIED,
                      "the free seats in lobby %" PRId64 " are reserved for others", lobby->id);
    return take_seat(context, seat_first(allowed));
}

static bool name_is_seated(const struct lobby *lobby, const char *name)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        const struct occupant *occupant = &lobby->seats[seat].occupant;
        if (occupant->kind == SEAT_HUMAN && name_equal(occupant->name, name))
            return true;
    }
    return false;
}

bool decide_join(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    const struct lobby_request *request = context->request;
    if (context->own && !request->is_companion)
        return refuse(context->problem, ERROR_DENIED,
                      "you already sit here; guest=NAME seats another person at your keyboard");
    if (lobby_is_tournament_game(lobby) && lobby->state == LOBBY_OVER)
        return refuse(context->problem, ERROR_DENIED, "this tournament game is over");
    if (name_is_seated(lobby, request->occupant.name))
        return refuse(context->problem, ERROR_NAME_TAKEN, "someone called %s already sits here",
                      request->occupant.name);
    if (lobby->settings.rated && (request->is_companion || !request->is_account))
        return refuse(context->problem, ERROR_DENIED,
                      "a rated game is between two accounts, on two connections");
    if (request->occupant.is_bot && lobby->bots == BOTS_REFUSED &&
        request->player != lobby_creator(lobby))
        return refuse(context->problem, ERROR_DENIED, "lobby %" PRId64 " is waiting for a person",
                      lobby->id);
    if (request->is_seeking && (lobby->state != LOBBY_WAITING || lobby_seats_away(lobby)))
        return refuse(context->problem, ERROR_DENIED, "nobody is waiting in lobby %" PRId64,
                      lobby->id);
    return take_free_seat(context, request->is_companion ? NO_PLAYER : request->player);
}

bool decide_seat_pair(const struct decide_context *context)
{
    const char *taken[MAX_PLAYERS + 1] = {0};
    for (int seat = 1; seat <= 2; seat++) {
        struct change seated = {CHANGE_SEATED, seat,
                                .occupant = seat == 1 ? context->request->occupant
                                                      : context->request->opponent};
        taken[seat] = symbol_find_free(taken, seat);
        snprintf(seated.occupant.symbol, SYMBOL_BYTES, "%s", taken[seat]);
        decision_add(context->decision, seated);
    }
    start_first_game(context);
    return true;
}

bool decide_add_ai(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    int seat = context->request->seat;
    if (seat > lobby_seat_count(lobby))
        return refuse(context->problem, ERROR_BAD_OPTION, "this lobby has seats 1 to %d",
                      lobby_seat_count(lobby));
    if (context->request->player != lobby_creator(lobby))
        return refuse(context->problem, ERROR_DENIED, "only the lobby's creator may add an AI");
    if (lobby->settings.rated)
        return refuse(context->problem, ERROR_DENIED, "an AI cannot play a rated game");
    if (seat == NO_SEAT)
        return take_free_seat(context, NO_PLAYER);
    if (lobby->seats[seat].occupant.kind == SEAT_HUMAN)
        return refuse(context->problem, ERROR_FULL, "%s sits in seat %d",
                      lobby->seats[seat].occupant.name, seat);
    if (lobby->reserved[seat] != NO_PLAYER)
        return refuse(context->problem, ERROR_DENIED, "seat %d is reserved", seat);
    if (lobby->state == LOBBY_PLAYING)
        return refuse(context->problem, ERROR_FULL, "an AI can be changed only between games");
    return take_seat(context, seat);
}

bool decide_leave(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    int64_t player = context->request->player;
    if (!lobby_is_held_by(lobby, player))
        return decide_check_seated(context);
    if (lobby->state == LOBBY_PLAYING)
        decide_drop_out(context, context->own, END_RESIGN);
    decision_add(context->decision, (struct change){CHANGE_LEFT, .player = player});
    return true;
}
