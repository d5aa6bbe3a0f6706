/* The builder's diagram and actions, and what is checked of them. */
#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/record/builder.h"
#include "common/record/notation.h"

static bool check_on_board(const struct board *board, struct point at, struct problem *why)
{
    return board_get(board, at) != OFF_BOARD ||
           refuse(why, ERROR_OFF_BOARD, "%s is off the %dx%d board", point_name(at).text,
                  board->rules.width, board->rules.height);
}

static bool check_empty(const struct board *board, struct point at, struct problem *why)
{
    return check_on_board(board, at, why) &&
           (board_get(board, at) == NO_STONE ||
            refuse(why, ERROR_OCCUPIED, "%s already has a stone", point_name(at).text));
}

static bool may_edit_diagram(struct builder *builder)
{
    const struct game *game = &builder->record->game;
    if (builder->has_begun_play)
        builder_fail(builder, "the position is edited after move %d; a diagram must come first",
                     builder_next_move(builder) - 1);
    if (game->board.rules.players != 2 || game->opening != OPENING_FREE)
        builder_fail(builder, "a diagram is for two players and a free opening");
    if (!builder_is_stopped(builder) && ++builder->diagram_edits > RECORD_MAX_ACTIONS)
        builder_fail(builder, "a diagram is set up in at most %d steps", RECORD_MAX_ACTIONS);
    return !builder_is_stopped(builder);
}

static void remove_point(struct points *points, struct point at)
{
    int kept = 0;
    for (int i = 0; i < points->count; i++)
        if (!point_equal(points->items[i], at))
            points->items[kept++] = points->items[i];
    points->count = kept;
}

void builder_set_stone(struct builder *builder, struct point at, int color)
{
    struct board *board = &builder->record->game.board;
    struct problem why;
    if (!may_edit_diagram(builder))
        return;
    if (!check_on_board(board, at, &why)) {
        builder_fail(builder, "in the diagram, %s", why.text);
        return;
    }
    remove_point(&builder->diagram[board_get(board, at)], at);
    board_set(board, at, color);
    if (color == NO_STONE)
        return;
    struct points *stones = &builder->diagram[color];
    if (!stones->items)
        stones->items = memory_alloc(MAX_POINTS, sizeof *stones->items);
    stones->items[stones->count++] = at;
}

void builder_set_turn(struct builder *builder, int color)
{
    bool is_free = builder->cursor.is_variation && builder->record->tree.players == 2;
    if (is_free || may_edit_diagram(builder))
        builder->turn = color;
}

void builder_begin_play(struct builder *builder, int first_color)
{
    struct record *record = builder->record;
    struct game *game = &record->game;
    const struct points *stones = builder->diagram;
    if (builder->has_begun_play)
        return;
    bool move_decides = first_color && game->opening == OPENING_FREE && record->tree.players == 2;
    struct diagram diagram = {{NULL, stones[BLACK].items, stones[WHITE].items},
                              {0, stones[BLACK].count, stones[WHITE].count},
                              move_decides ? first_color : builder->turn};
    builder->has_begun_play = true;
    builder->turn = NO_STONE;
    game_set_up(game, &diagram);
    game->outcome = referee_judge_diagram(game);
    record->tree.nodes[TREE_ROOT].color = (uint8_t)game->last_color;
}

static bool check_points(const struct board *board, const struct action *action,
                         bool (*check)(const struct board *, struct point, struct problem *),
                         struct problem *why)
{
    for (int i = 0; action->kind == ACTION_OFFER && i < action->count; i++)
        if (!check(board, action->offers[i], why))
            return false;
    return !action_is_move(action) || (action->kind == ACTION_MOVE && point_is_pass(action->at)) ||
           check(board, action->at, why);
}

/* What no version of any rule could allow. */
static bool check_possible(const struct game *game, const struct action *action,
                           struct problem *why)
{
    int due = game_turn(game).color;
    if (game_seats_left(game) < 2)
        return refuse(why, ERROR_NOT_PLAYING, "all the others have dropped out");
    if (action->kind == ACTION_SWAP && game->board.rules.players != 2)
        return refuse(why, ERROR_ILLEGAL, "only two players can swap");
    for (int i = 0; action->kind == ACTION_OFFER && i < game->action_count; i++)
        if (game->actions[i].kind == ACTION_OFFER)
            return refuse(why, ERROR_ILLEGAL, "fifth moves are offered only once");
    if (action_is_move(action) && action->color && action->color != due)
        return refuse(why, ERROR_NOT_YOUR_TURN, "%s plays %s, but it is %s's turn",
                      COLOR_WORDS[action->color], point_name(action->at).text, COLOR_WORDS[due]);
    return check_points(&game->board, action, check_empty, why);
}

/* Where an opening puts its stones is not checked, and a pass is taken under any rule. */
static bool check_allowed(const struct game *game, const struct action *action, struct problem *why)
{
    if (!game_is_over(game) && action->kind == game_turn(game).kind)
        return true;
    struct buffer word = {0};
    notation_write_action(&word, action);
    if (game_is_over(game))
        problem_describe(
            why, ERROR_NOT_PLAYING, "%s comes after the game has ended (%s) under the %s rule",
            word.bytes, END_REASON_NAMES[game->outcome.reason], RULE_NAMES[game->board.rules.rule]);
    else
        problem_describe(why, ERROR_ILLEGAL, "%s is not what the %s opening asks for here",
                         word.bytes, OPENING_NAMES[game->opening]);
    if (game->outcome.reason == END_FOUL)
        problem_describe(why, why->code, "%s: move %d was a foul, %s at %s", why->text,
                         game->ply - game->setup_count, FOUL_NAMES[game->outcome.foul],
                         point_name(game_last_point(game)).text);
    buffer_free(&word);
    return false;
}

static const char *explain(const struct builder *builder, struct problem *why)
{
    const char *advice = "";
    if (why->code == ERROR_NOT_PLAYING && builder->lacks_rule)
        advice = "; if it had another, give --rule";
    if (why->code == ERROR_OFF_BOARD && builder->lacks_size)
        advice = "; if it was larger, give --size";
    problem_describe(why, why->code, "move %d: %s%s", builder_next_move(builder), why->text,
                     advice);
    return why->text;
}

/* Players do go on after a foul or a five that nobody claimed, so those moves are kept. */
static void referee_main_line(struct builder *builder, const struct action *action)
{
    struct record *record = builder->record;
    struct problem why;
    bool is_possible = check_possible(&record->game, action, &why);
    if (is_possible && check_allowed(&record->game, action, &why))
        return;
    if (builder->is_library) {
        builder_branch(builder);
    } else if (!is_possible || !(builder->is_own_format || game_is_over(&record->game))) {
        builder_fail(builder, "%s", explain(builder, &why));
    } else if (!record->violation.text[0]) {
        builder_describe(builder, &record->violation, explain(builder, &why));
        builder->has_fault = !builder->is_own_format;
        *builder->problem = record->violation;
    }
}

static bool has_room(struct builder *builder)
{
    const struct record *record = builder->record;
    size_t line = (size_t)record->game.setup_count + (size_t)builder->cursor.depth + 1;
    return builder_check_limit(builder, line, RECORD_MAX_ACTIONS, "moves in one line") &&
           builder_check_limit(builder, (size_t)record->tree.node_count, RECORD_MAX_NODES,
                               "moves in all");
}

static void add_action(struct builder *builder, struct action action)
{
    struct record *record = builder->record;
    struct cursor *cursor = &builder->cursor;
    if (!cursor->is_variation) {
        record_apply(&record->game, action);
        action = game_action(&record->game, record->game.action_count - 1);
    } else if (!action.color) {
        action.color =
            builder->turn ? builder->turn : tree_turn(&record->tree, cursor->node, cursor->out);
    }
    builder->turn = NO_STONE;
    cursor->node = tree_add(&record->tree, cursor->node, &action);
    cursor->depth++;
    cursor->moves += action_is_move(&action);
    cursor->marks = 0;
    cursor->is_at_end = false;
    if (!cursor->is_variation)
        builder->main_end = cursor->node;
}

void builder_act(struct builder *builder, struct action action)
{
    struct problem why;
    if (builder_is_stopped(builder))
        return;
    builder_begin_play(builder, action.color);
    if (!builder->cursor.is_variation)
        referee_main_line(builder, &action);
    if (builder->cursor.is_variation &&
        !check_points(&builder->record->game.board, &action, check_on_board, &why))
        builder_fail(builder, "%s", explain(builder, &why));
    if (!builder_is_stopped(builder) && has_room(builder))
        add_action(builder, action);
}

void builder_drop_out(struct builder *builder, int color)
{
    struct game *game = &builder->record->game;
    if (game->board.rules.players == 2)
        builder_fail(builder, "only one of three or more players can drop out");
    if (builder_is_stopped(builder))
        return;
    if (builder->cursor.is_variation)
        builder->cursor.out |= (uint8_t)tree_color_bit(color);
    else
        game->out[game->seats[color]] = true;
}
