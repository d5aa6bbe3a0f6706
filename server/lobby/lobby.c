#include "server/lobby/lobby.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum { PROPOSED_PLIES = 3 };

void lobby_init(struct lobby *lobby, int64_t id, struct owner owner, const char *code,
                struct settings settings)
{
    *lobby = (struct lobby){.id = id, .owner = owner, .settings = settings};
    snprintf(lobby->code, sizeof lobby->code, "%s", code);
    game_init(&lobby->game, &settings.rules, settings.opening, NULL);
}

void lobby_copy(struct lobby *copy, const struct lobby *lobby)
{
    const struct points *moves = &lobby->settings.moves;
    memcpy(copy, lobby, lobby_bytes(lobby));
    copy->settings.moves.items =
        memory_copy(moves->items, (size_t)moves->count, sizeof *moves->items);
    game_copy(&copy->game, &lobby->game);
    copy->timed_actions = memory_copy(lobby->timed_actions, (size_t)lobby->timed_action_count,
                                      sizeof *lobby->timed_actions);
}

void lobby_free(struct lobby *lobby)
{
    settings_free(&lobby->settings);
    game_free(&lobby->game);
    free(lobby->timed_actions);
}

void lobby_pass_to(struct lobby *lobby, int64_t player)
{
    if (lobby->owner.kind != OWNER_SERVER)
        lobby->owner =
            (struct owner){player == NO_PLAYER ? OWNER_NOBODY : OWNER_PLAYER, .id = player};
}

seat_set lobby_seats_of(const struct lobby *lobby, int64_t player)
{
    seat_set seats = 0;
    for (int seat = 1; player != NO_PLAYER && seat <= lobby_seat_count(lobby); seat++)
        if (lobby->seats[seat].occupant.player == player)
            seats |= seat_bit(seat);
    return seats;
}

seat_set lobby_seats_of_kind(const struct lobby *lobby, enum seat_kind kind)
{
    seat_set seats = 0;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->seats[seat].occupant.kind == kind)
            seats |= seat_bit(seat);
    return seats;
}

seat_set lobby_seats_reserved_for(const struct lobby *lobby, int64_t player)
{
    seat_set seats = 0;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->reserved[seat] == player)
            seats |= seat_bit(seat);
    return seats;
}

seat_set lobby_seats_invited(const struct lobby *lobby)
{
    seat_set seats = 0;
    for (int seat = 1; lobby->owner.kind == OWNER_PLAYER && seat <= lobby_seat_count(lobby); seat++)
        if (lobby->seats[seat].is_invited)
            seats |= seat_bit(seat);
    return seats;
}

seat_set lobby_seats_away(const struct lobby *lobby)
{
    seat_set seats = 0;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->seats[seat].away)
            seats |= seat_bit(seat);
    return seats;
}

seat_set lobby_seats_in_play(const struct lobby *lobby)
{
    seat_set seats = 0;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (!lobby->seats[seat].out)
            seats |= seat_bit(seat);
    return seats;
}

int lobby_seat_on_turn(const struct lobby *lobby)
{
    return lobby->state == LOBBY_PLAYING ? game_turn(&lobby->game).seat : NO_SEAT;
}

bool lobby_seat_is_engaged(const struct lobby *lobby, int seat)
{
    bool is_proposed = lobby->settings.opening != OPENING_FREE && lobby_seat_count(lobby) == 2 &&
                       lobby->game.ply >= PROPOSED_PLIES;
    /* Or anyone could win a rated game by sitting down opposite someone who has gone home. */
    return seat_in(lobby->acted, seat) || (is_proposed && !seat_in(lobby->missed_start, seat));
}

bool lobby_is_held_by(const struct lobby *lobby, int64_t player)
{
    return player != NO_PLAYER && (lobby_creator(lobby) == player || lobby_seats_of(lobby, player));
}
