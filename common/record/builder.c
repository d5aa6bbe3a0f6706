#include "common/record/builder.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/record/notation.h"
#include "common/text/text.h"

static void describe(struct builder *builder, struct problem *problem, const char *cause)
{
    struct buffer clean = {0};
    text_add_cleaned(&clean, cause, strlen(cause));
    problem_describe(problem, ERROR_SYNTAX, "line %d: %s",
                     source_line_at(builder->source, builder->place), buffer_text(&clean));
    buffer_free(&clean);
}

void builder_fail(struct builder *builder, const char *format, ...)
{
    if (builder->failed)
        return;
    struct buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    describe(builder, builder->problem, buffer_text(&cause));
    buffer_free(&cause);
    builder->failed = true;
}

struct rules builder_rules(struct builder *builder, enum rule rule, int width, int height)
{
    const struct record_options *options = builder->options;
    builder->lacks_rule = true;
    builder->lacks_size = width == 0;
    if (width == 0) {
        width = options->width ? options->width : DEFAULT_SIDE;
        height = options->height ? options->height : width;
    }
    struct rules rules = rules_usual(options->has_rule ? options->rule : rule, width, height);
    if (options->k)
        rules.k = options->k;
    return rules;
}

void builder_begin(struct builder *builder, const struct rules *rules, enum opening opening)
{
    struct problem why;
    if (!builder->failed && !rules_check(rules, &why))
        builder_fail(builder, "%s", why.text);
    if (builder->failed)
        return;
    game_init(&builder->record->game, rules, opening, NULL);
    tree_init(&builder->record->tree, &builder->record->game);
}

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
    if (++builder->diagram_edits > RECORD_MAX_ACTIONS)
        builder_fail(builder, "a diagram is set up in at most %d steps", RECORD_MAX_ACTIONS);
    return !builder->failed;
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
    if (may_edit_diagram(builder))
        builder->turn = color;
}

static void begin_play(struct builder *builder, int first_color)
{
    struct record *record = builder->record;
    struct game *game = &record->game;
    const struct points *stones = builder->diagram;
    struct diagram diagram = {{NULL, stones[BLACK].items, stones[WHITE].items},
                              {0, stones[BLACK].count, stones[WHITE].count},
                              first_color && game->opening == OPENING_FREE ? first_color
                                                                           : builder->turn};
    builder->has_begun_play = true;
    game_set_up(game, &diagram);
    game->outcome = referee_judge_diagram(game);
    record->tree.nodes[TREE_ROOT].color = (uint8_t)game->last_color;
}

/* What no version of any rule could allow. */
static bool check_possible(const struct game *game, const struct action *action,
                           struct problem *why)
{
    int due = game_turn(game).color;
    if (game->action_count >= RECORD_MAX_ACTIONS)
        return refuse(why, ERROR_LIMIT, "a game has at most %d moves", RECORD_MAX_ACTIONS);
    if (game_seats_left(game) < 2)
        return refuse(why, ERROR_NOT_PLAYING, "all the others have dropped out");
    if (action->kind == ACTION_SWAP && game->board.rules.players != 2)
        return refuse(why, ERROR_ILLEGAL, "only two players can swap");
    for (int i = 0; action->kind == ACTION_OFFER && i < game->action_count; i++)
        if (game->actions[i].kind == ACTION_OFFER)
            return refuse(why, ERROR_ILLEGAL, "fifth moves are offered only once");
    for (int i = 0; action->kind == ACTION_OFFER && i < action->count; i++)
        if (!check_empty(&game->board, action->offers[i], why))
            return false;
    if (!action_is_move(action))
        return true;
    if (action->color && action->color != due)
        return refuse(why, ERROR_NOT_YOUR_TURN, "%s plays %s, but it is %s's turn",
                      COLOR_WORDS[action->color], point_name(action->at).text, COLOR_WORDS[due]);
    return (action->kind == ACTION_MOVE && point_is_pass(action->at)) ||
           check_empty(&game->board, action->at, why);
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
    buffer_free(&word);
    return false;
}

int builder_next_move(const struct builder *builder)
{
    return builder->record->game.ply - builder->record->game.setup_count + 1;
}

static void note_violation(struct builder *builder, struct problem *why, bool is_fatal)
{
    const char *advice = "";
    if (why->code == ERROR_NOT_PLAYING && builder->lacks_rule)
        advice = "; if it had another, give --rule";
    if (why->code == ERROR_OFF_BOARD && builder->lacks_size)
        advice = "; if it was larger, give --size";
    problem_describe(why, why->code, "move %d: %s%s", builder_next_move(builder), why->text,
                     advice);
    if (is_fatal)
        builder_fail(builder, "%s", why->text);
    else if (!builder->record->violation.text[0])
        describe(builder, &builder->record->violation, why->text);
}

void builder_act(struct builder *builder, struct action action)
{
    struct game *game = &builder->record->game;
    struct problem why;
    if (builder->failed)
        return;
    if (!builder->has_begun_play)
        begin_play(builder, action.color);
    if (!check_possible(game, &action, &why))
        note_violation(builder, &why, true);
    else if (!check_allowed(game, &action, &why))
        note_violation(builder, &why, !builder->is_own_format);
    if (builder->failed)
        return;
    record_apply(game, action);
    action = game_action(game, game->action_count - 1);
    builder->node = tree_add(&builder->record->tree, builder->node, &action);
}

void builder_drop_out(struct builder *builder, int color)
{
    struct game *game = &builder->record->game;
    if (game->board.rules.players == 2)
        builder_fail(builder, "only one of three or more players can drop out");
    if (!builder->failed)
        game->out[game->seats[color]] = true;
}

void builder_name(struct builder *builder, int color, const char *name)
{
    record_set_player(builder->record, color, name, NULL);
}

void builder_comment(struct builder *builder, const char *text)
{
    struct tree *tree = &builder->record->tree;
    struct buffer whole = {0};
    if (builder->failed || !*text)
        return;
    buffer_printf(&whole, "%s %s", tree_comment(tree, builder->node), text);
    tree_set_comment(tree, builder->node, whole.bytes);
    buffer_free(&whole);
}

void builder_claim(struct builder *builder, int winning_color, enum end_reason reason)
{
    builder->has_claim = true;
    builder->claim = (struct outcome){.reason = reason, .winner = winning_color};
}

static void apply_claim(struct builder *builder)
{
    struct record *record = builder->record;
    struct game *game = &record->game;
    const int *seats = builder->is_by_seat ? game->first_seats : game->seats;
    if (!builder->has_begun_play)
        begin_play(builder, NO_STONE);
    if (seats[BLACK] != game->first_seats[BLACK]) {
        struct record_player black = record->players[BLACK];
        record->players[BLACK] = record->players[WHITE];
        record->players[WHITE] = black;
    }
    record->claimed = builder->has_claim && !game_is_over(game);
    record->has_claim = record->claimed;
    record->claim = builder->claim;
    record->claim.winner = seats[builder->claim.winner];
    if (record->claimed)
        game->outcome = record->claim;
}

bool builder_finish(struct builder *builder)
{
    if (builder->failed)
        record_free(builder->record);
    else
        apply_claim(builder);
    points_free(&builder->diagram[BLACK]);
    points_free(&builder->diagram[WHITE]);
    return !builder->failed;
}
