#include "common/record/draft.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/protocol/text.h"
#include "common/record/notation.h"

static void describe(struct draft *draft, struct problem *problem, const char *cause)
{
    struct buffer clean = {0};
    text_add_cleaned(&clean, cause, strlen(cause));
    problem_describe(problem, ERROR_SYNTAX, "line %d: %s",
                     source_line_at(draft->source, draft->place), buffer_text(&clean));
    buffer_free(&clean);
}

void draft_fail(struct draft *draft, const char *format, ...)
{
    if (draft->failed)
        return;
    struct buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    describe(draft, draft->problem, buffer_text(&cause));
    buffer_free(&cause);
    draft->failed = true;
}

struct rules draft_rules(struct draft *draft, enum rule rule, int width, int height)
{
    const struct record_options *options = draft->options;
    draft->lacks_rule = true;
    draft->lacks_size = width == 0;
    if (width == 0) {
        width = options->width ? options->width : DEFAULT_SIDE;
        height = options->height ? options->height : width;
    }
    struct rules rules = rules_usual(options->has_rule ? options->rule : rule, width, height);
    if (options->k)
        rules.k = options->k;
    return rules;
}

void draft_begin(struct draft *draft, const struct rules *rules, enum opening opening)
{
    struct problem why;
    if (!draft->failed && !rules_check(rules, &why))
        draft_fail(draft, "%s", why.text);
    if (!draft->failed)
        game_init(&draft->record->game, rules, opening, NULL);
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

static bool may_edit_diagram(struct draft *draft)
{
    const struct game *game = &draft->record->game;
    if (draft->has_begun_play)
        draft_fail(draft, "the position is edited after move %d; a diagram must come first",
                   draft_next_move(draft) - 1);
    if (game->board.rules.players != 2 || game->opening != OPENING_FREE)
        draft_fail(draft, "a diagram is for two players and a free opening");
    if (++draft->diagram_edits > RECORD_MAX_ACTIONS)
        draft_fail(draft, "a diagram is set up in at most %d steps", RECORD_MAX_ACTIONS);
    return !draft->failed;
}

static void remove_point(struct points *points, struct point at)
{
    int kept = 0;
    for (int i = 0; i < points->count; i++)
        if (!point_equal(points->items[i], at))
            points->items[kept++] = points->items[i];
    points->count = kept;
}

void draft_set_stone(struct draft *draft, struct point at, int color)
{
    struct board *board = &draft->record->game.board;
    struct problem why;
    if (!may_edit_diagram(draft))
        return;
    if (!check_on_board(board, at, &why)) {
        draft_fail(draft, "in the diagram, %s", why.text);
        return;
    }
    remove_point(&draft->diagram[board_get(board, at)], at);
    board_set(board, at, color);
    if (color == NO_STONE)
        return;
    struct points *stones = &draft->diagram[color];
    if (!stones->items)
        stones->items = memory_alloc(MAX_POINTS, sizeof *stones->items);
    stones->items[stones->count++] = at;
}

void draft_set_turn(struct draft *draft, int color)
{
    if (may_edit_diagram(draft))
        draft->record->setup_turn = color;
}

static void judge_diagram(struct game *game)
{
    for (int i = 0; i < game->action_count && !game_is_over(game); i++) {
        const struct action *stone = &game->actions[i];
        struct run line;
        if (board_line_through(&game->board, stone->at, stone->color, &line))
            game->outcome = (struct outcome){END_LINE, stone->seat, .line = line};
    }
    if (!game_is_over(game) && board_empty_points(&game->board) == 0)
        game->outcome.reason = END_FULL;
}

/* The diagram's stones become actions, taking turns for as long as both colours last. */
static void begin_play(struct draft *draft, int first_color)
{
    struct record *record = draft->record;
    struct game *game = &record->game;
    const struct points *stones = draft->diagram;
    draft->has_begun_play = true;
    game_rewind(game, 0);
    for (int i = 0; i < stones[BLACK].count || i < stones[WHITE].count; i++)
        for (int color = BLACK; color <= WHITE; color++)
            if (i < stones[color].count)
                game_apply(game, &(struct action){ACTION_MOVE, color, color,
                                                  .at = stones[color].items[i]});
    record->setup_count = game->action_count;
    judge_diagram(game);

    if (first_color && game->opening == OPENING_FREE)
        record->setup_turn = first_color;
    if (!record->setup_turn)
        record->setup_turn = stones[BLACK].count > stones[WHITE].count ? WHITE : BLACK;
    game->last_color = record->setup_turn == WHITE ? BLACK : NO_STONE;
    if (record->setup_count == 0 && record->setup_turn == BLACK)
        record->setup_turn = NO_STONE;
    if (record->comment_count > 0)
        record->comments[0].action_count = record->setup_count;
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

int draft_next_move(const struct draft *draft)
{
    return draft->record->game.ply - draft->record->setup_count + 1;
}

static void object(struct draft *draft, struct problem *why, bool is_fatal)
{
    const char *advice = "";
    if (why->code == ERROR_NOT_PLAYING && draft->lacks_rule)
        advice = "; if it had another, give --rule";
    if (why->code == ERROR_OFF_BOARD && draft->lacks_size)
        advice = "; if it was larger, give --size";
    problem_describe(why, why->code, "move %d: %s%s", draft_next_move(draft), why->text, advice);
    if (is_fatal)
        draft_fail(draft, "%s", why->text);
    else if (!draft->record->objection.text[0])
        describe(draft, &draft->record->objection, why->text);
}

void draft_act(struct draft *draft, struct action action)
{
    struct game *game = &draft->record->game;
    struct problem why;
    if (draft->failed)
        return;
    if (!draft->has_begun_play)
        begin_play(draft, action.color);
    if (!check_possible(game, &action, &why))
        object(draft, &why, true);
    else if (!check_allowed(game, &action, &why))
        object(draft, &why, !draft->is_own_format);
    if (draft->failed)
        return;
    struct turn turn = game_turn(game);
    action.seat = turn.seat;
    action.color = action_is_move(&action) ? turn.color : NO_STONE;
    game->outcome = referee_judge(game, &action);
    if (game->outcome.reason == END_PASSES && !RULE_TRAITS[game->board.rules.rule].allows_passes)
        game->outcome.reason = END_NONE;
    game_apply(game, &action);
}

void draft_drop_out(struct draft *draft, int color)
{
    struct game *game = &draft->record->game;
    if (game->board.rules.players == 2)
        draft_fail(draft, "only one of three or more players can drop out");
    if (!draft->failed)
        game->out[game->seats[color]] = true;
}

void draft_name(struct draft *draft, int color, const char *name)
{
    record_set_player(draft->record, color, name, NULL);
}

void draft_comment(struct draft *draft, const char *text)
{
    struct record *record = draft->record;
    int count = record->comment_count;
    struct buffer words = {0};
    if (!draft->failed)
        notation_add_words(&words, text, strlen(text));
    if (words.length == 0)
        return;
    if (count > 0 && record->comments[count - 1].action_count == record->game.action_count) {
        buffer_printf(&record->comments[count - 1].text, " %s", words.bytes);
        buffer_free(&words);
        return;
    }
    record->comments = memory_resize(record->comments, (size_t)count + 1, sizeof *record->comments);
    record->comments[record->comment_count++] =
        (struct record_comment){record->game.action_count, words};
}

void draft_claim(struct draft *draft, int winning_color, enum end_reason reason)
{
    draft->has_claim = true;
    draft->claim = (struct outcome){.reason = reason, .winner = winning_color};
}

static void settle(struct draft *draft)
{
    struct record *record = draft->record;
    struct game *game = &record->game;
    const int *seats = draft->is_by_seat ? game->first_seats : game->seats;
    if (!draft->has_begun_play)
        begin_play(draft, NO_STONE);
    if (seats[BLACK] != game->first_seats[BLACK]) {
        struct record_player black = record->players[BLACK];
        record->players[BLACK] = record->players[WHITE];
        record->players[WHITE] = black;
    }
    record->claimed = draft->has_claim && !game_is_over(game);
    if (record->claimed) {
        game->outcome = draft->claim;
        game->outcome.winner = seats[draft->claim.winner];
    }
}

bool draft_finish(struct draft *draft)
{
    if (draft->failed)
        record_free(draft->record);
    else
        settle(draft);
    points_free(&draft->diagram[BLACK]);
    points_free(&draft->diagram[WHITE]);
    return !draft->failed;
}
