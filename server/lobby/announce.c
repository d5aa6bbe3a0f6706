#include "server/lobby/announce.h"

#include <stdio.h>
#include <string.h>

#include "common/game/named_openings.h"
#include "common/protocol/action_codec.h"
#include "server/lobby/clock.h"

enum { NAMED_PLY = 3 };

static void announce(struct buffer *out, const struct lobby *lobby, struct message *event)
{
    event->id = lobby->id;
    if (out)
        message_write(out, event);
}

bool announce_shows_score(const struct lobby *lobby)
{
    return lobby->games_together > 1;
}

static void announce_seat(struct buffer *out, const struct lobby *lobby, int number)
{
    const struct seat *seat = &lobby->seats[number];
    const struct occupant *occupant = &seat->occupant;
    struct seat_message told = {.kind = keyword_of(occupant->kind)};
    char score[LABEL_BYTES];
    snprintf(score, sizeof score, "%d%s", seat->half_points / 2, seat->half_points % 2 ? ".5" : "");
    if (occupant->kind != SEAT_EMPTY) {
        told.name = occupant->name;
        told.symbol = occupant->symbol;
        told.rating = occupant->rating;
        told.away = seat->away;
        told.out = seat->out;
        told.is_bot = occupant->is_bot;
        told.score = announce_shows_score(lobby) ? score : NULL;
    }
    if (seat->is_invited)
        told.invited = occupant->name;
    if (occupant->kind == SEAT_AI) {
        told.engine = occupant->ai.engine;
        told.level = *told.engine ? 0 : occupant->ai.level;
        told.skill = occupant->ai.skill;
    }
    announce(out, lobby, &(struct message){MESSAGE_SEAT, .seat = number, .occupant = told});
}

void announce_seats(struct buffer *out, const struct lobby *lobby, seat_set seats)
{
    for (int number = 1; out && number <= lobby_seat_count(lobby); number++)
        if (seat_in(seats, number))
            announce_seat(out, lobby, number);
}

void announce_colors(struct buffer *out, const struct lobby *lobby, const int *seats)
{
    struct numbers colors = colors_encode(seats, lobby_seat_count(lobby));
    announce(out, lobby, &(struct message){MESSAGE_COLORS, .start.colors = colors});
}

static bool swaps_colors(const struct action *action)
{
    return action->kind == ACTION_SWAP && action->choice == CHOICE_SWAP;
}

static void announce_move(struct buffer *out, const struct lobby *lobby, const struct action *move,
                          int ply)
{
    const char *name =
        ply == NAMED_PLY && !lobby->game.setup_turn ? named_opening(&lobby->game) : NULL;
    announce(out, lobby,
             &(struct message){MESSAGE_MOVE, .seat = move->seat,
                               .move = {ply, move->color, move->at, name}});
}

static void announce_decision(struct buffer *out, const struct lobby *lobby, struct action action)
{
    struct buffer word = {0};
    struct message event = action_encode(&action, &word);
    announce(out, lobby, &event);
    buffer_free(&word);
}

void announce_action(struct buffer *out, const struct lobby *lobby, const struct action *action,
                     int ply, const int *seats)
{
    if (!out)
        return;
    if (action->kind != ACTION_MOVE)
        announce_decision(out, lobby, *action);
    if (action_is_move(action))
        announce_move(out, lobby, action, ply);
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
    struct start_message start = {lobby->game_id, colors_encode(seats, lobby_seat_count(lobby))};
    announce(out, lobby, &(struct message){MESSAGE_START, .start = start});

    for (int i = 0, ply = 0; i < game->action_count; i++) {
        struct action action = game_action(game, i);
        ply += action_is_move(&action);
        if (swaps_colors(&action)) {
            int black = seats[BLACK];
            seats[BLACK] = seats[WHITE];
            seats[WHITE] = black;
        }
        announce_action(out, lobby, &action, ply, seats);
    }
}

void announce_undo(struct buffer *out, const struct lobby *lobby)
{
    announce(out, lobby, &(struct message){MESSAGE_UNDO, .undone_to_ply = lobby->game.ply});
}

void announce_proposal(struct buffer *out, const struct lobby *lobby, enum message_kind kind,
                       int seat)
{
    announce(out, lobby,
             &(struct message){kind, .seat = seat, .proposal = keyword_of(lobby->proposal.what)});
}

void announce_refusal(struct buffer *out, const struct lobby *lobby, int seat)
{
    announce(out, lobby,
             &(struct message){MESSAGE_DECLINED, .seat = seat, .proposal.index = UNKNOWN_KEYWORD,
                               .invitee = lobby->seats[seat].occupant.name});
}

/* Empty if the game has none. */
static struct numbers clocks_at(const struct lobby *lobby, int64_t now_ms)
{
    struct numbers clocks = {0};
    for (int seat = 1; lobby->settings.clock.base_ms > 0 && seat <= lobby_seat_count(lobby); seat++)
        clocks.items[clocks.count++] = clock_left_ms(lobby, seat, now_ms);
    return clocks;
}

void announce_turn(struct buffer *out, const struct lobby *lobby, int64_t now_ms)
{
    if (!out)
        return;
    struct buffer options = {0};
    struct message event = turn_encode(&lobby->game, &options);
    event.turn.number = lobby->turn;
    event.turn.clocks_ms = clocks_at(lobby, now_ms);
    event.turn.is_paused =
        event.turn.clocks_ms.count > 0 && !(clock_is_charging(lobby) && clock_may_run(lobby));
    event.turn.is_stalled = lobby->is_stalled;
    announce(out, lobby, &event);
    message_free(&event);
    buffer_free(&options);
}

void announce_end(struct buffer *out, const struct lobby *lobby)
{
    struct message event = outcome_encode(&lobby->game.outcome);
    event.end.clocks_ms = clocks_at(lobby, 0);
    announce(out, lobby, &event);
    message_free(&event);
}

static void announce_entry(struct buffer *out, const struct lobby *lobby, int64_t player)
{
    seat_set own = lobby_seats_of(lobby, player);
    struct numbers seats = {0};
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (seat_in(own, seat))
            seats.items[seats.count++] = seat;
    announce(out, lobby, &(struct message){MESSAGE_ENTER, .own_seats = seats});

    const struct setup *setup = &lobby->settings.setup;
    struct lobby_message told = {.state = keyword_of(lobby->state),
                                 .settings.known = lobby->settings,
                                 .code = lobby_is_held_by(lobby, player) ? lobby->code : NULL,
                                 .tournament =
                                     lobby_is_tournament_game(lobby) ? lobby->owner.id : 0,
                                 .round = lobby->owner.round,
                                 .turn = SETUP_COLOR_NAMES[setup->turn],
                                 .moves = setup_moves(setup, &lobby->settings.moves)};
    for (int color = BLACK; color <= WHITE; color++)
        told.stones[color] = setup_stones(setup, &lobby->settings.moves, color);
    announce(out, lobby, &(struct message){MESSAGE_LOBBY, .lobby = told});
}

static void announce_open_proposal(struct buffer *out, const struct lobby *lobby)
{
    seat_set agreed = lobby->proposal.agreed;
    for (int seat = lobby->proposal.asker; agreed; seat = seat_first(agreed)) {
        announce_proposal(out, lobby, MESSAGE_ASKED, seat);
        agreed &= ~seat_bit(seat);
    }
}

void announce_snapshot(struct buffer *out, const struct lobby *lobby, int64_t player,
                       int64_t now_ms)
{
    announce_entry(out, lobby, player);
    announce_seats(out, lobby, ~(seat_set)0);
    if (lobby->state == LOBBY_WAITING)
        return;
    announce_game(out, lobby);
    if (lobby->state == LOBBY_PLAYING)
        announce_turn(out, lobby, now_ms);
    else
        announce_end(out, lobby);
    announce_open_proposal(out, lobby);
}
