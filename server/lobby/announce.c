#include "server/lobby/announce.h"

#include <inttypes.h>
#include <string.h>

#include "common/game/named_openings.h"
#include "common/protocol/plays.h"
#include "server/lobby/clock.h"

enum { NAMED_PLY = 3 };

static void begin_line(struct buffer *out, const char *verb, const struct lobby *lobby)
{
    buffer_printf(out, "%s %" PRId64, verb, lobby->id);
}

bool announce_shows_score(const struct lobby *lobby)
{
    return lobby->games_together > 1;
}

static void write_occupied_seat(struct buffer *out, const struct lobby *lobby,
                                const struct seat *seat)
{
    const struct occupant *occupant = &seat->occupant;
    buffer_printf(out, " name=%s symbol=%s", occupant->name, occupant->symbol);
    if (occupant->kind == SEAT_AI && occupant->ai.engine[0])
        buffer_printf(out, " engine=%s", occupant->ai.engine);
    else if (occupant->kind == SEAT_AI)
        buffer_printf(out, " level=%d", occupant->ai.level);
    if (seat->away)
        buffer_add(out, " away=yes");
    if (seat->out)
        buffer_add(out, " out=yes");
    if (announce_shows_score(lobby))
        buffer_printf(out, " score=%d%s", seat->half_points / 2, seat->half_points % 2 ? ".5" : "");
}

void announce_seats(struct buffer *out, const struct lobby *lobby, seat_set seats)
{
    for (int number = 1; out && number <= lobby_seat_count(lobby); number++) {
        const struct seat *seat = &lobby->seats[number];
        if (!seat_in(seats, number))
            continue;
        begin_line(out, "SEAT", lobby);
        buffer_printf(out, " seat=%d kind=%s", number, SEAT_KIND_NAMES[seat->occupant.kind]);
        if (seat->occupant.kind != SEAT_EMPTY)
            write_occupied_seat(out, lobby, seat);
        buffer_add(out, "\n");
    }
}

void announce_colors(struct buffer *out, const struct lobby *lobby, const int *seats)
{
    if (!out)
        return;
    begin_line(out, "COLORS", lobby);
    buffer_add(out, " colors=");
    plays_write_colors(out, seats, lobby_seat_count(lobby));
    buffer_add(out, "\n");
}

static bool swaps_colors(const struct action *action)
{
    return action->kind == ACTION_SWAP && action->choice == CHOICE_SWAP;
}

static void write_move(struct buffer *out, const struct lobby *lobby, struct action move, int ply)
{
    move.kind = ACTION_MOVE;
    buffer_printf(out, "MOVE %" PRId64 " ply=%d", lobby->id, ply);
    plays_write_action(out, &move);
    const char *name = ply == NAMED_PLY ? named_opening(&lobby->game) : NULL;
    if (name)
        buffer_printf(out, " named=%s", name);
    buffer_add(out, "\n");
}

void announce_action(struct buffer *out, const struct lobby *lobby, const struct action *action,
                     int ply, const int *seats)
{
    if (!out)
        return;
    if (action->kind != ACTION_MOVE) {
        begin_line(out, plays_verb(action->kind), lobby);
        plays_write_action(out, action);
        buffer_add(out, "\n");
    }
    if (action_is_move(action))
        write_move(out, lobby, *action, ply);
    if (swaps_colors(action))
        announce_colors(out, lobby, seats);
}

void announce_game(struct buffer *out, const struct lobby *lobby)
{
    if (!out)
        return;
    const struct game *game = &lobby->game;
    int seats[MAX_PLAYERS + 1];
    memcpy(seats, game->first_seats, sizeof seats);
    begin_line(out, "START", lobby);
    buffer_printf(out, " game=%" PRId64 " colors=", lobby->game_id);
    plays_write_colors(out, seats, lobby_seat_count(lobby));
    buffer_add(out, "\n");

    for (int i = 0, ply = 0; i < game->action_count; i++) {
        const struct action *action = &game->actions[i];
        ply += action_is_move(action);
        if (swaps_colors(action)) {
            int black = seats[BLACK];
            seats[BLACK] = seats[WHITE];
            seats[WHITE] = black;
        }
        announce_action(out, lobby, action, ply, seats);
    }
}

void announce_undo(struct buffer *out, const struct lobby *lobby)
{
    if (out)
        buffer_printf(out, "UNDO %" PRId64 " ply=%d\n", lobby->id, lobby->game.ply);
}

void announce_proposal(struct buffer *out, const struct lobby *lobby, const char *verb, int seat)
{
    if (out)
        buffer_printf(out, "%s %" PRId64 " seat=%d what=%s\n", verb, lobby->id, seat,
                      PROPOSAL_NAMES[lobby->proposal.what]);
}

/* False if there are none. */
static bool write_clocks(struct buffer *out, const struct lobby *lobby, int64_t now_ms)
{
    if (lobby->settings.clock.base_ms == 0)
        return false;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        buffer_printf(out, "%s%" PRId64, seat == 1 ? " clocks=" : ",",
                      clock_left_ms(lobby, seat, now_ms));
    return true;
}

void announce_turn(struct buffer *out, const struct lobby *lobby, int64_t now_ms)
{
    if (!out)
        return;
    buffer_printf(out, "TURN %" PRId64 " turn=%" PRId64, lobby->id, lobby->turn);
    plays_write_turn(out, &lobby->game);
    if (write_clocks(out, lobby, now_ms) && !(clock_is_charging(lobby) && clock_is_attended(lobby)))
        buffer_add(out, " ticking=no");
    buffer_add(out, "\n");
}

void announce_end(struct buffer *out, const struct lobby *lobby)
{
    if (!out)
        return;
    begin_line(out, "END", lobby);
    plays_write_outcome(out, &lobby->game.outcome);
    write_clocks(out, lobby, 0);
    buffer_add(out, "\n");
}

static void write_entry(struct buffer *out, const struct lobby *lobby, int64_t player)
{
    seat_set own = lobby_seats_of(lobby, player);
    begin_line(out, "ENTER", lobby);
    buffer_add(out, own ? " seats=" : " seats=none");
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (seat_in(own, seat))
            buffer_printf(out, "%s%d", seat == seat_first(own) ? "" : ",", seat);

    const struct points *moves = &lobby->settings.moves;
    buffer_printf(out, "\nLOBBY %" PRId64 " state=%s", lobby->id, LOBBY_STATE_NAMES[lobby->state]);
    settings_write(out, &lobby->settings);
    if (lobby->code[0] && lobby_is_held_by(lobby, player))
        buffer_printf(out, " code=%s", lobby->code);
    if (moves->count > 0)
        buffer_add(out, " moves=");
    points_write(out, moves->items, moves->count);
    buffer_add(out, "\n");
}

static void write_open_proposal(struct buffer *out, const struct lobby *lobby)
{
    seat_set agreed = lobby->proposal.agreed;
    for (int seat = lobby->proposal.asker; agreed; seat = seat_first(agreed)) {
        announce_proposal(out, lobby, "ASKED", seat);
        agreed &= ~seat_bit(seat);
    }
}

void announce_snapshot(struct buffer *out, const struct lobby *lobby, int64_t player,
                       int64_t now_ms)
{
    write_entry(out, lobby, player);
    announce_seats(out, lobby, ~(seat_set)0);
    if (lobby->state == LOBBY_WAITING)
        return;
    announce_game(out, lobby);
    if (lobby->state == LOBBY_PLAYING)
        announce_turn(out, lobby, now_ms);
    else
        announce_end(out, lobby);
    write_open_proposal(out, lobby);
}
