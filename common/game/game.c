#include "common/game/game.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum { SPARE_ACTIONS = 16, PLIES_BEFORE_PASSING = 3 };

static void go_to_start(struct game *game)
{
    board_init(&game->board, &game->board.rules);
    memcpy(game->seats, game->first_seats, sizeof game->seats);
    game->outcome = (struct outcome){0};
    game->step = opening_first_step(game->opening);
    game->ply = 0;
    game->last_color = game->setup_turn == WHITE ? BLACK : NO_STONE;
    game->passes = 0;
    game->offer_count = 0;
}

void game_init(struct game *game, const struct rules *rules, enum opening opening,
               const int *first_seats)
{
    game->board.rules = *rules;
    game->opening = opening;
    for (int i = 0; i <= MAX_PLAYERS; i++) {
        bool is_color = i >= 1 && i <= rules->players;
        game->first_seats[i] = !is_color ? NO_SEAT : first_seats ? first_seats[i] : i;
        game->out[i] = false;
    }
    game->actions = NULL;
    game->action_count = 0;
    game->action_capacity = 0;
    game->setup_count = 0;
    game->setup_turn = NO_STONE;
    go_to_start(game);
}

void game_copy(struct game *copy, const struct game *game)
{
    memcpy(copy, game, sizeof *game - board_spare_bytes(&game->board.rules));
    copy->actions = memory_copy(game->actions, (size_t)game->action_count, sizeof *game->actions);
    copy->action_capacity = game->action_count;
}

void game_free(struct game *game)
{
    free(game->actions);
    game->actions = NULL;
    game->action_count = 0;
    game->action_capacity = 0;
}

struct action game_action(const struct game *game, int index)
{
    const struct past_action *past = &game->actions[index];
    struct action action = {past->kind, past->seat, past->color, .at = past->at};
    if (action.kind == ACTION_SWAP)
        action.choice = past->number;
    else
        action.count = past->number;
    if (action.kind == ACTION_OFFER)
        memcpy(action.offers, game->offers, sizeof action.offers);
    return action;
}

static int next_color(const struct game *game)
{
    int players = game->board.rules.players;
    int color = game->last_color % players + 1;
    for (int skipped = 1; skipped < players && game->out[game->seats[color]]; skipped++)
        color = color % players + 1;
    return color;
}

struct turn game_turn(const struct game *game)
{
    const struct opening_step *step = game->step;
    struct turn turn = {.kind = ACTION_MOVE, .color = next_color(game)};
    turn.seat = game->seats[turn.color];
    if (!step) {
        turn.may_pass =
            RULE_TRAITS[game->board.rules.rule].allows_passes && game->ply >= PLIES_BEFORE_PASSING;
        return turn;
    }
    /* Among three or more, black may drop out before making the opening's only move. */
    if (!game->out[game->seats[step->actor]])
        turn.seat = game->seats[step->actor];
    turn.kind = step->kind;
    turn.inside = step->inside;
    turn.outside = step->outside;
    turn.count = step->count ? step->count : game->offer_count;
    if (step->kind == ACTION_SWAP)
        turn.choices = 1U << CHOICE_KEEP | 1U << CHOICE_SWAP | 1U << step->third_choice;
    return turn;
}

int game_color_of(const struct game *game, int seat)
{
    for (int color = 1; color <= game->board.rules.players; color++)
        if (game->seats[color] == seat)
            return color;
    return NO_STONE;
}

int game_seats_left(const struct game *game)
{
    int left = 0;
    for (int seat = 1; seat <= game->board.rules.players; seat++)
        left += !game->out[seat];
    return left;
}

static void swap_colors(struct game *game)
{
    int black = game->seats[BLACK];
    game->seats[BLACK] = game->seats[WHITE];
    game->seats[WHITE] = black;
}

static void make_move(struct game *game, const struct action *action)
{
    if (point_is_pass(action->at)) {
        game->passes++;
    } else {
        game->passes = 0;
        board_set(&game->board, action->at, action->color);
    }
    if (++game->ply > game->setup_count)
        game->last_color = action->color;
}

static void advance_game(struct game *game, const struct action *action)
{
    if (action_is_move(action))
        make_move(game, action);
    if (action->kind == ACTION_SWAP && action->choice == CHOICE_SWAP)
        swap_colors(game);
    if (action->kind == ACTION_COUNT || action->kind == ACTION_OFFER)
        game->offer_count = action->count;
    if (action->kind == ACTION_OFFER)
        memcpy(game->offers, action->offers, sizeof game->offers);
    if (game->step)
        game->step = opening_next_step(game->step, action);
}

/* Doubles, but not far past the points that are left. */
static void grow_actions(struct game *game)
{
    int left = board_empty_points(&game->board);
    game->action_capacity +=
        SPARE_ACTIONS + (left < game->action_count ? left : game->action_count);
    game->actions =
        memory_resize(game->actions, (size_t)game->action_capacity, sizeof *game->actions);
}

void game_apply(struct game *game, const struct action *action)
{
    if (game->action_count == game->action_capacity)
        grow_actions(game);
    int number = action->kind == ACTION_SWAP ? (int)action->choice : action->count;
    game->actions[game->action_count++] =
        (struct past_action){(uint8_t)action->kind, (uint8_t)action->seat, (uint8_t)action->color,
                             (uint8_t)number, action->at};
    advance_game(game, action);
}

/* The stones take turns for as long as both colours last. */
void game_set_up(struct game *game, const struct diagram *diagram)
{
    const int *counts = diagram->counts;
    game->setup_count = counts[BLACK] + counts[WHITE];
    game->setup_turn = diagram->turn                   ? diagram->turn
                       : counts[BLACK] > counts[WHITE] ? WHITE
                                                       : BLACK;
    if (game->setup_count == 0 && game->setup_turn == BLACK)
        game->setup_turn = NO_STONE;
    go_to_start(game);
    for (int i = 0; i < counts[BLACK] || i < counts[WHITE]; i++)
        for (int color = BLACK; color <= WHITE; color++)
            if (i < counts[color])
                game_apply(game, &(struct action){ACTION_MOVE, game->seats[color], color,
                                                  .at = diagram->stones[color][i]});
}

void game_rewind(struct game *game, int action_count)
{
    go_to_start(game);
    game->action_count = action_count > game->setup_count ? action_count : game->setup_count;
    for (int i = 0; i < game->action_count; i++) {
        struct action action = game_action(game, i);
        advance_game(game, &action);
    }
}

struct point game_last_point(const struct game *game)
{
    for (int i = game->action_count - 1; i >= game->setup_count; i--)
        if (past_action_is_move(&game->actions[i]))
            return game->actions[i].at;
    return point_pass();
}

int game_last_move_by(const struct game *game, int seat)
{
    for (int i = game->action_count - 1; i >= game->setup_count; i--)
        if (game->actions[i].seat == seat && past_action_is_move(&game->actions[i]))
            return i;
    return -1;
}
