#include "common/game/referee.h"

#include "common/base/words.h"
#include "common/game/offers.h"

static const char *const WHAT_IS_DUE[] = {
    [ACTION_MOVE] = "a move",
    [ACTION_SWAP] = "a choice of colour",
    [ACTION_COUNT] = "the number of fifth moves to offer",
    [ACTION_OFFER] = "an offer of fifth moves",
    [ACTION_PICK] = "a choice among the offered fifth moves",
};

enum foul referee_foul(const struct board *board, struct point at, int color)
{
    return rule_has_fouls(board->rules.rule, color) ? renju_foul(board, at) : FOUL_NONE;
}

bool referee_in_zone(const struct rules *rules, const struct turn *turn, struct point at)
{
    int smallest_square = 2 * point_distance(at, rules_center(rules)) + 1;
    return (!turn->inside || smallest_square <= turn->inside) && smallest_square > turn->outside;
}

static bool check_point_is_free(const struct board *board, struct point at, struct problem *problem)
{
    const struct rules *rules = &board->rules;
    if (board_get(board, at) == OFF_BOARD)
        return refuse(problem, ERROR_OFF_BOARD, "%s is off the board, which runs from a1 to %s",
                      point_name(at).text,
                      point_name(point_at(rules->width - 1, rules->height - 1)).text);
    if (board_get(board, at) != NO_STONE)
        return refuse(problem, ERROR_OCCUPIED, "%s already has a stone", point_name(at).text);
    return true;
}

/* The points that an action names are checked first, since their errors outrank `illegal`. */
static bool check_points(const struct board *board, const struct action *action,
                         struct problem *problem)
{
    if (action->kind == ACTION_MOVE)
        return point_is_pass(action->at) || check_point_is_free(board, action->at, problem);
    for (int i = 0; action->kind == ACTION_OFFER && i < action->count && i < MAX_OFFERS; i++)
        if (!check_point_is_free(board, action->offers[i], problem))
            return false;
    return true;
}

static bool refuse_pass(enum rule rule, struct problem *problem)
{
    if (RULE_TRAITS[rule].allows_passes)
        return refuse(problem, ERROR_ILLEGAL,
                      "nobody may pass until move 3 and the opening are over");
    const char *names[RULE_COUNT];
    int count = 0;
    for (int i = 0; i < RULE_COUNT; i++)
        if (RULE_TRAITS[i].allows_passes)
            names[count++] = RULE_NAMES[i];
    struct buffer list = {0};
    words_list(&list, names, count);
    problem_describe(problem, ERROR_ILLEGAL, "passing is allowed only under the %s rule",
                     list.bytes);
    buffer_free(&list);
    return false;
}

static bool check_stone_or_pass(const struct game *game, const struct turn *turn, struct point at,
                                struct problem *problem)
{
    const struct rules *rules = &game->board.rules;
    if (point_is_pass(at))
        return turn->may_pass || refuse_pass(rules->rule, problem);
    if (referee_in_zone(rules, turn, at))
        return true;
    if (turn->inside == 1)
        return refuse(problem, ERROR_ILLEGAL, "the first move must be the centre, %s",
                      point_name(rules_center(rules)).text);
    int side = turn->inside ? turn->inside : turn->outside;
    return refuse(problem, ERROR_ILLEGAL, "move %d must be %s the central %dx%d", game->ply + 1,
                  turn->inside ? "within" : "outside", side, side);
}

static bool check_offers(const struct game *game, const struct turn *turn,
                         const struct action *action, struct problem *problem)
{
    if (action->count != turn->count)
        return refuse(problem, ERROR_ILLEGAL, "offer exactly %d fifth moves, not %d", turn->count,
                      action->count);
    for (int i = 0; i < action->count; i++) {
        for (int j = 0; j < i; j++) {
            struct point a = action->offers[j];
            struct point b = action->offers[i];
            if (point_equal(a, b))
                return refuse(problem, ERROR_ILLEGAL, "%s is offered twice", point_name(a).text);
            if (offers_are_symmetric(game, a, b))
                return refuse(problem, ERROR_ILLEGAL, "%s and %s are the same move by symmetry",
                              point_name(a).text, point_name(b).text);
        }
    }
    return true;
}

static bool check_pick(const struct game *game, struct point at, struct problem *problem)
{
    for (int i = 0; i < game->offer_count; i++)
        if (point_equal(game->offers[i], at))
            return true;
    return refuse(problem, ERROR_ILLEGAL, "%s was not offered", point_name(at).text);
}

static bool check_answer(const struct game *game, const struct turn *turn,
                         const struct action *action, struct problem *problem)
{
    switch (action->kind) {
    case ACTION_MOVE:
        return check_stone_or_pass(game, turn, action->at, problem);
    case ACTION_SWAP:
        return (turn->choices >> action->choice & 1) ||
               refuse(problem, ERROR_ILLEGAL, "%s is not a choice now",
                      CHOICE_NAMES[action->choice]);
    case ACTION_COUNT:
        return (action->count >= 1 && action->count <= turn->count) ||
               refuse(problem, ERROR_ILLEGAL, "the number of offers is 1 to %d", turn->count);
    case ACTION_OFFER:
        return check_offers(game, turn, action, problem);
    case ACTION_PICK:
        return check_pick(game, action->at, problem);
    }
    return false;
}

bool referee_check(const struct game *game, struct action *action, struct problem *problem)
{
    if (game_is_over(game))
        return refuse(problem, ERROR_NOT_PLAYING, "the game is over");
    if (!check_points(&game->board, action, problem))
        return false;
    struct turn turn = game_turn(game);
    if (action->kind != turn.kind)
        return refuse(problem, ERROR_ILLEGAL, "%s is due, not %s", WHAT_IS_DUE[turn.kind],
                      WHAT_IS_DUE[action->kind]);
    if (!check_answer(game, &turn, action, problem))
        return false;
    action->seat = turn.seat;
    action->color = action_is_move(action) ? turn.color : NO_STONE;
    return true;
}

struct outcome referee_judge(const struct game *game, const struct action *action)
{
    const struct board *board = &game->board;
    if (!action_is_move(action))
        return (struct outcome){0};
    if (point_is_pass(action->at))
        return (struct outcome){.reason = game->passes > 0 ? END_PASSES : END_NONE};

    struct run line;
    if (board_line_through(board, action->at, action->color, &line))
        return (struct outcome){END_LINE, game->seats[action->color], .line = line};
    enum foul foul = referee_foul(board, action->at, action->color);
    if (foul != FOUL_NONE)
        return (struct outcome){END_FOUL, game->seats[WHITE], .foul = foul};
    return (struct outcome){.reason = board_empty_points(board) == 1 ? END_FULL : END_NONE};
}

bool referee_play(struct game *game, struct action action, struct problem *problem)
{
    if (!referee_check(game, &action, problem))
        return false;
    game->outcome = referee_judge(game, &action);
    game_apply(game, &action);
    return true;
}

struct outcome referee_judge_diagram(const struct game *game)
{
    for (int i = 0; i < game->setup_count; i++) {
        const struct past_action *stone = &game->actions[i];
        struct run line;
        if (board_line_through(&game->board, stone->at, stone->color, &line))
            return (struct outcome){END_LINE, stone->seat, .line = line};
    }
    return (struct outcome){.reason = board_empty_points(&game->board) == 0 ? END_FULL : END_NONE};
}

bool referee_set_up(struct game *game, const struct diagram *diagram, struct problem *problem)
{
    if (game->board.rules.players != 2 || game->opening != OPENING_FREE)
        return refuse(problem, ERROR_BAD_OPTION, "a diagram is for two players and a free opening");
    struct board board;
    board_init(&board, &game->board.rules);
    for (int color = BLACK; color <= WHITE; color++) {
        for (int i = 0; i < diagram->counts[color]; i++) {
            if (!check_point_is_free(&board, diagram->stones[color][i], problem))
                return false;
            board_set(&board, diagram->stones[color][i], color);
        }
    }
    game_set_up(game, diagram);
    game->outcome = referee_judge_diagram(game);
    return true;
}
