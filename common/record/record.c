#include "common/record/record.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/record/notation.h"
#include "common/text/text.h"

static bool is_on_the_board(enum end_reason reason)
{
    return reason == END_NONE || reason == END_LINE || reason == END_FOUL || reason == END_FULL ||
           reason == END_PASSES;
}

void record_init(struct record *record, const struct game *game)
{
    *record = (struct record){.claim = game->outcome};
    record->has_claim = record->claimed = !is_on_the_board(game->outcome.reason);
    game_copy(&record->game, game);
    tree_init(&record->tree, game);
}

void record_copy(struct record *copy, const struct record *record)
{
    *copy = *record;
    game_copy(&copy->game, &record->game);
    tree_copy(&copy->tree, &record->tree);
}

void record_free(struct record *record)
{
    game_free(&record->game);
    tree_free(&record->tree);
}

/* A record may have a pass under any rule, but only some rules end a game by passes. */
void record_apply(struct game *game, struct action action)
{
    struct turn turn = game_turn(game);
    if (action_is_move(&action) && !action.color)
        action.color = turn.color;
    action.seat =
        !action.color || action.color == turn.color ? turn.seat : game->seats[action.color];
    game->outcome = referee_judge(game, &action);
    if (game->outcome.reason == END_PASSES && !RULE_TRAITS[game->board.rules.rule].allows_passes)
        game->outcome.reason = END_NONE;
    game_apply(game, &action);
}

void record_game_at(const struct record *record, int node, struct game *game)
{
    const struct tree *tree = &record->tree;
    int depth = tree_depth(tree, node);
    int *path = memory_alloc((size_t)depth, sizeof *path);
    for (int i = depth - 1, step = node; i >= 0; i--, step = tree_parent(tree, step))
        path[i] = step;
    game_copy(game, &record->game);
    game_rewind(game, 0);
    game->outcome = referee_judge_diagram(game);
    for (int i = 0; i < depth; i++)
        record_apply(game, tree_action(tree, path[i]));
    free(path);
    for (int color = 1; color <= tree->players; color++)
        game->out[game->seats[color]] = tree->nodes[node].out & tree_color_bit(color);
}

void record_refresh(struct record *record)
{
    struct game game;
    int last = tree_line_end(&record->tree, TREE_ROOT);
    if (last != record->tree.end || tree_child(&record->tree, last) == NO_NODE)
        record->tree.end = NO_NODE;
    record_game_at(record, last, &game);
    game_free(&record->game);
    record->game = game;
    record->claimed = record->has_claim && !game_is_over(&game);
    if (record->claimed)
        record->game.outcome = record->claim;
}

static bool check_new_action(const struct record *record, int node, struct action *action,
                             struct problem *problem)
{
    struct game game;
    record_game_at(record, node, &game);
    bool is_allowed = referee_check(&game, action, problem);
    bool has_room =
        game.action_count < RECORD_MAX_ACTIONS && record->tree.node_count <= RECORD_MAX_NODES;
    game_free(&game);
    return is_allowed &&
           (has_room || refuse(problem, ERROR_LIMIT, "the record has no room for another move"));
}

int record_play(struct record *record, int node, struct action action, struct problem *problem)
{
    int child = tree_find(&record->tree, node, &action);
    if (child != NO_NODE || !check_new_action(record, node, &action, problem))
        return child;
    child = tree_add(&record->tree, node, &action);
    if (tree_variation_start(&record->tree, child) == NO_NODE)
        record_refresh(record);
    return child;
}

static void set_name(char name[RECORD_NAME_BYTES], const char *given)
{
    struct buffer clean = {0};
    notation_add_words(&clean, given, strlen(given));
    const char *text = buffer_text(&clean);
    size_t length = strnlen(text, RECORD_NAME_BYTES - 1);
    while (length > 0 && (text_fault(text, length) || text[length - 1] == ' '))
        length--;
    memcpy(name, text, length);
    name[length] = '\0';
    buffer_free(&clean);
}

void record_set_event(struct record *record, const char *event, const char *round)
{
    if (event)
        set_name(record->event, event);
    if (round)
        set_name(record->round, round);
}

void record_set_player(struct record *record, int seat, const char *name, const char *symbol)
{
    struct record_player *player = &record->players[seat];
    struct problem ignored;
    if (name)
        set_name(player->name, name);
    if (symbol && symbol_check(symbol, &ignored))
        memcpy(player->symbol, symbol, strlen(symbol) + 1);
}

void record_set_date(struct record *record, int64_t unix_seconds)
{
    time_t moment = (time_t)unix_seconds;
    struct tm day;
    if (!gmtime_r(&moment, &day) || !strftime(record->date, sizeof record->date, "%F", &day))
        record->date[0] = '\0';
}

const char *record_color_name(int color)
{
    return COLOR_WORDS[color];
}

const char *record_result_name(const struct record *record)
{
    const struct outcome *outcome = &record->game.outcome;
    if (!game_is_over(&record->game) && !record->claimed)
        return "open";
    if (outcome->winner != NO_SEAT)
        return record_color_name(game_color_of(&record->game, outcome->winner));
    return outcome->reason == END_ABORTED || outcome->reason == END_ABANDONED ? "none" : "draw";
}

static bool refuse_order(const struct record *record, struct problem *problem)
{
    if (record->game.setup_count > 0)
        return refuse(problem, ERROR_ILLEGAL,
                      "the diagram cannot be reached by taking turns, black first");
    return refuse(problem, ERROR_ILLEGAL, "the moves are not in turn: %s",
                  record->game.setup_turn ? "black does not move first" : "a player drops out");
}

static bool is_quiet(const struct board *board, struct point at, int color)
{
    return !board_line_through(board, at, color, NULL) &&
           referee_foul(board, at, color) == FOUL_NONE;
}

/* Puts off each stone that would end the game, as one of a double-three does until it is blocked.
 * The last may make the line that the diagram shows. */
static bool order_diagram(const struct rules *rules, struct point *stones, int count)
{
    struct board board;
    board_init(&board, rules);
    for (int i = 0; i < count; i++) {
        int color = BLACK + i % 2;
        int next = i;
        while (next < count && !is_quiet(&board, stones[next], color))
            next += 2;
        if (next >= count)
            return i == count - 1 && board_line_through(&board, stones[i], color, NULL);
        struct point stone = stones[next];
        stones[next] = stones[i];
        stones[i] = stone;
        board_set(&board, stone, color);
    }
    return true;
}

bool record_moves(const struct record *record, int plies, struct points *moves,
                  struct problem *problem)
{
    const struct game *game = &record->game;
    int players = game->board.rules.players;
    *moves = (struct points){0};
    if (plies > game->ply)
        return refuse(problem, ERROR_BAD_OPTION, "the game has only %d moves", game->ply);
    if (plies < 0 && record->is_cut_short)
        return refuse(problem, ERROR_ILLEGAL, "%s; --until %d starts from before that",
                      record->violation.text, game->ply);
    if (plies < 0)
        plies = game->ply;
    if (record->game.setup_turn && plies == record->game.setup_count &&
        record->game.setup_turn != plies % players + 1)
        return refuse_order(record, problem);

    moves->items = memory_alloc((size_t)plies, sizeof *moves->items);
    for (const struct past_action *action = game->actions; moves->count < plies; action++) {
        if (!past_action_is_move(action))
            continue;
        if (action->color != moves->count % players + 1)
            break;
        moves->items[moves->count++] = action->at;
    }
    int unordered = plies < record->game.setup_count ? plies : record->game.setup_count;
    if (moves->count == plies && order_diagram(&game->board.rules, moves->items, unordered))
        return true;
    points_free(moves);
    return refuse_order(record, problem);
}
