#include "client/model/lobby.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum { MAX_PLIES = 2 * MAX_POINTS + 2, MOVES_A_BLOCK = 256 };

struct lobby *lobby_new(int64_t id)
{
    struct lobby *lobby = memory_alloc(1, sizeof *lobby);
    lobby->id = id;
    lobby->settings.rules = rules_usual(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE);
    lobby_clear_game(lobby);
    return lobby;
}

void lobby_delete(struct lobby *lobby)
{
    if (!lobby)
        return;
    lobby_clear_due(lobby);
    free(lobby->moves);
    free(lobby);
}

void lobby_clear_due(struct lobby *lobby)
{
    points_free(&lobby->due.fouls);
    points_free(&lobby->due.fifths);
    points_free(&lobby->hint);
    lobby->due = (struct due){0};
    lobby->hint_outlook = HINT_OPEN;
}

void lobby_clear_game(struct lobby *lobby)
{
    lobby_clear_due(lobby);
    board_init(&lobby->board, &lobby->settings.rules);
    lobby->ply = 0;
    lobby->opening_name[0] = '\0';
    lobby->proposers = 0;
    lobby->bar.is_known = false;
    lobby->outcome = (struct outcome){0};
    memset(&lobby->unknown_outcome, 0, sizeof lobby->unknown_outcome);
    lobby->has_clocks = lobby->settings.clock.base_ms > 0;
    for (int seat = 1; seat <= MAX_PLAYERS; seat++) {
        lobby->seat_of_color[seat] = seat;
        lobby->clocks_ms[seat] = lobby->settings.clock.base_ms;
    }
}

int lobby_color_after(const struct lobby *lobby, int ply)
{
    int moves = ply > lobby_setup_count(lobby) ? ply - lobby_setup_count(lobby) : 0;
    return (moves + (lobby->settings.setup.turn == WHITE)) % lobby->settings.rules.players + 1;
}

void lobby_start_game(const struct lobby *lobby, enum opening opening, struct game *game)
{
    struct points stones = {0};
    struct setup setup = {.turn = lobby->settings.setup.turn};
    for (int color = BLACK; color <= WHITE; color++) {
        for (int i = 0; i < lobby_setup_count(lobby); i++)
            if (lobby->moves[i].color == color)
                points_add(&stones, lobby->moves[i].at);
        setup.counts[color] = stones.count - setup_count(&setup);
    }
    struct diagram diagram = setup_diagram(&setup, &stones);
    game_init(game, &lobby->settings.rules, opening, lobby->seat_of_color);
    game_set_up(game, &diagram);
    points_free(&stones);
}

void lobby_game_at(const struct lobby *lobby, int ply, struct game *game)
{
    lobby_start_game(lobby, OPENING_FREE, game);
    for (int i = lobby_setup_count(lobby); i < ply; i++) {
        const struct move *move = &lobby->moves[i];
        game_apply(game, &(struct action){ACTION_MOVE, lobby->seat_of_color[move->color],
                                          move->color, .at = move->at});
    }
    if (ply == lobby->ply)
        game->outcome = lobby->outcome;
}

const char *lobby_rule_name(const struct lobby *lobby)
{
    const char *unknown = lobby->unknown_settings.rule;
    return *unknown ? unknown : RULE_NAMES[lobby->settings.rules.rule];
}

bool lobby_write_position(struct buffer *out, const struct lobby *lobby, int plies,
                          struct problem *problem)
{
    const struct rules *rules = &lobby->settings.rules;
    buffer_printf(out, "rule=%s size=%dx%d k=%d", lobby_rule_name(lobby), rules->width,
                  rules->height, rules->k);
    struct game game;
    lobby_game_at(lobby, plies, &game);
    bool is_written = setup_write(out, &game, problem);
    game_free(&game);
    return is_written;
}

bool lobby_add_move(struct lobby *lobby, struct move move)
{
    bool is_pass = point_is_pass(move.at);
    if (lobby->ply == MAX_PLIES || (!is_pass && board_get(&lobby->board, move.at) != NO_STONE))
        return false;
    if (lobby->ply % MOVES_A_BLOCK == 0)
        lobby->moves =
            memory_resize(lobby->moves, (size_t)lobby->ply + MOVES_A_BLOCK, sizeof *lobby->moves);
    lobby->moves[lobby->ply++] = move;
    if (!is_pass)
        board_set(&lobby->board, move.at, move.color);
    return true;
}

const char *lobby_invited(const struct lobby *lobby)
{
    for (int seat = 1; lobby->state == LOBBY_WAITING && seat <= MAX_PLAYERS; seat++)
        if (*lobby->seats[seat].invited)
            return lobby->seats[seat].invited;
    return NULL;
}

int lobby_my_seat(const struct lobby *lobby)
{
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        if (lobby->my_seats == seat_bit(seat))
            return seat;
    return NO_SEAT;
}

const char *lobby_opponent(const struct lobby *lobby)
{
    int mine = lobby_my_seat(lobby);
    if (mine == NO_SEAT || mine > MIN_PLAYERS || lobby->settings.rules.players != MIN_PLAYERS)
        return NULL;
    const struct seat *other = &lobby->starters[MIN_PLAYERS + 1 - mine];
    return other->kind == SEAT_HUMAN ? other->name : NULL;
}

int lobby_color_of(const struct lobby *lobby, int seat)
{
    for (int color = 1; color <= MAX_PLAYERS; color++)
        if (lobby->seat_of_color[color] == seat)
            return color;
    return NO_STONE;
}

int lobby_count_others(const struct lobby *lobby, enum seat_kind kind)
{
    int count = 0;
    for (int seat = 1; seat <= lobby->settings.rules.players; seat++)
        count += !lobby_is_mine(lobby, seat) && lobby->seats[seat].kind == kind;
    return count;
}

bool lobby_is_my_game_with_people(const struct lobby *lobby)
{
    return lobby->state == LOBBY_PLAYING && lobby->my_seats &&
           lobby_count_others(lobby, SEAT_HUMAN) > 0;
}

static bool have_moved(const struct lobby *lobby)
{
    for (int i = lobby_setup_count(lobby); i < lobby->ply; i++)
        if (lobby_is_mine(lobby, lobby->moves[i].seat))
            return true;
    return false;
}

bool lobby_can_be_called_off(const struct lobby *lobby)
{
    return lobby_is_my_game_with_people(lobby) &&
           lobby->ply - lobby_setup_count(lobby) < MIN_PLAYERS && !have_moved(lobby);
}

bool lobby_is_untouched(const struct lobby *lobby)
{
    return lobby->state == LOBBY_PLAYING && lobby_count_others(lobby, SEAT_HUMAN) == 0 &&
           !have_moved(lobby);
}

bool lobby_asks_me(const struct lobby *lobby)
{
    for (int seat = 1; lobby->proposers && seat <= lobby->settings.rules.players; seat++) {
        bool has_a_say = lobby->state != LOBBY_PLAYING || !lobby->seats[seat].out;
        if (lobby_is_mine(lobby, seat) && has_a_say && !seat_in(lobby->proposers, seat))
            return true;
    }
    return false;
}

int64_t lobby_clock_ms(const struct lobby *lobby, int seat, int64_t now_ms)
{
    int64_t left_ms = lobby->clocks_ms[seat];
    if (seat == lobby->due.seat && lobby->due.ticking)
        left_ms -= now_ms - lobby->clocks_told_ms;
    return left_ms > 0 ? left_ms : 0;
}

static bool zone_contains(const struct zone *zone, struct point at)
{
    return at.x >= zone->low.x && at.x <= zone->high.x && at.y >= zone->low.y &&
           at.y <= zone->high.y;
}

bool due_allows(const struct due *due, struct point at)
{
    return (!due->inside.is_set || zone_contains(&due->inside, at)) &&
           (!due->outside.is_set || !zone_contains(&due->outside, at));
}

bool points_contain(const struct points *points, struct point at)
{
    for (int i = 0; i < points->count; i++)
        if (point_equal(points->items[i], at))
            return true;
    return false;
}
