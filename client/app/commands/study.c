#include "client/app/commands/study.h"

#include <ctype.h>
#include <string.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/move.h"
#include "client/app/commands/table.h"
#include "client/study/engine_lines.h"
#include "client/study/study_words.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/action_codec.h"
#include "common/sys/now.h"

static struct study *study_of(const struct command *command)
{
    return view_study(&command->app->view);
}

/* A point, or the letter of one of the engine's moves. Returns what follows it, or NULL. */
static const char *scan_point(const struct command *command, const char *text, struct point *at,
                              struct problem *problem)
{
    int length = (int)strcspn(text, ", ");
    if (length > 1 || !isalpha((unsigned char)*text)) {
        const char *rest = point_scan(text, at);
        if (!rest)
            problem_describe(problem, ERROR_SYNTAX,
                             "\"%.*s\" is not a point such as H8; /help lists the commands", length,
                             text);
        return rest;
    }
    const struct ranked_moves *line = engine_lines_at(
        &command->app->model.analysis, &study_of(command)->game, tolower(*text) - 'a');
    if (line)
        *at = line->moves.items[0];
    else
        problem_describe(problem, ERROR_ILLEGAL, "the engine shows no move %c", toupper(*text));
    return line ? text + 1 : NULL;
}

/* One point as a move may be typed, or several between spaces or commas. The caller frees them. */
static bool read_points(const struct command *command, const char *text, struct points *points,
                        struct problem *problem)
{
    struct point at;
    *points = (struct points){0};
    if (move_parse_point(text, &study_of(command)->game.board.rules, &at)) {
        points_add(points, at);
        return true;
    }
    while (*(text += strspn(text, ", "))) {
        text = scan_point(command, text, &at, problem);
        if (!text)
            return false;
        points_add(points, at);
    }
    return true;
}

/* Moves would not follow from the new stones, so a study that has some is left as it is. */
static bool set_up(struct command *command, const struct points *points, int color, int turn,
                   struct problem *problem)
{
    struct study *study = study_of(command);
    struct record record;
    if (!study_set_up(study, points, color, turn ? turn : game_turn(&study->game).color, &record,
                      problem))
        return false;
    if (study->length == 1) {
        study_replace_diagram(study, &record);
        return true;
    }
    struct study *diagram = study_new(&record);
    diagram->setting_up = study->setting_up;
    diagram->edits = 1;
    study_keeper_open(&command->app->study_keeper, diagram);
    return true;
}

static bool play_points(struct study *study, const struct points *points, struct problem *problem)
{
    if (game_turn(&study->game).kind == ACTION_OFFER) {
        struct action offer = {ACTION_OFFER, .count = points->count};
        for (int i = 0; i < points->count && i < MAX_OFFERS; i++)
            offer.offers[i] = points->items[i];
        return study_play(study, offer, problem);
    }
    for (int i = 0; i < points->count; i++) {
        enum action_kind kind =
            game_turn(&study->game).kind == ACTION_PICK ? ACTION_PICK : ACTION_MOVE;
        if (!study_play(study, (struct action){kind, .at = points->items[i]}, problem))
            return false;
    }
    return true;
}

/* While stones are being set up, one of the same colour comes off again. */
static bool take_points(struct command *command, const struct points *points,
                        struct problem *problem)
{
    struct study *study = study_of(command);
    if (!study->setting_up || points->count == 0)
        return play_points(study, points, problem);
    bool comes_off = board_get(&study->game.board, points->items[0]) == study->setting_up;
    return set_up(command, points, comes_off ? NO_STONE : study->setting_up, NO_STONE, problem);
}

static bool follow_branch(struct study *study, int number, struct problem *problem)
{
    const struct tree *tree = &study->record.tree;
    int child = tree_child(tree, study_node(study));
    for (int i = 1; i < number && child != NO_NODE; i++)
        child = tree_next_sibling(tree, child);
    if (child == NO_NODE)
        return refuse(problem, ERROR_ILLEGAL, "there is no branch %d here", number);
    study_go_to(study, child);
    return true;
}

static bool take_typed(struct command *command, const char *line, struct problem *problem)
{
    struct study *study = study_of(command);
    const struct rules *rules = &study->game.board.rules;
    enum action_kind due = game_turn(&study->game).kind;
    struct action decision;
    struct point at;
    int number;
    if ((due == ACTION_SWAP || due == ACTION_COUNT) &&
        action_parse_word(line, ANSWER_CHOOSE, &decision, problem) && decision.kind == due)
        return study_play(study, decision, problem);
    if (!move_parse_point(line, rules, &at) && number_parse_int(line, 1, INT32_MAX, &number))
        return follow_branch(study, number, problem);
    struct points points;
    bool is_taken =
        read_points(command, line, &points, problem) && take_points(command, &points, problem);
    points_free(&points);
    return is_taken;
}

bool study_take_typed(struct command *command, const char *line, struct problem *problem)
{
    bool is_taken = take_typed(command, line, problem);
    view_follow_study(&command->app->view);
    return is_taken;
}

static bool go_down(struct command *command, struct problem *problem)
{
    return study_switch_branch(study_of(command), true, problem);
}

static bool go_up(struct command *command, struct problem *problem)
{
    return study_switch_branch(study_of(command), false, problem);
}

static bool go_to_main(struct command *command, struct problem *problem)
{
    (void)problem;
    study_go_to_main(study_of(command));
    return true;
}

static bool promote(struct command *command, struct problem *problem)
{
    return study_promote(study_of(command), problem);
}

static bool delete_now(struct command *command, struct problem *problem)
{
    (void)problem;
    study_delete_node(study_of(command));
    return true;
}

static bool delete_move(struct command *command, struct problem *problem)
{
    const struct study *study = study_of(command);
    const struct tree *tree = &study->record.tree;
    int node = study_node(study);
    if (node == TREE_ROOT)
        return refuse(problem, ERROR_ILLEGAL, "no move leads here; /analyse new empties the board");
    if (command->app->frontend.is_scripted ||
        (tree_child(tree, node) == NO_NODE && !*tree_comment(tree, node)))
        return delete_now(command, problem);
    struct buffer move = {0};
    study_describe_action(&move, tree, node);
    command_confirm(command, delete_now, "Delete %s, with its comment and all that follows?",
                    move.bytes);
    buffer_free(&move);
    return true;
}

static bool comment(struct command *command, struct problem *problem)
{
    struct study *study = study_of(command);
    const char *old = tree_comment(&study->record.tree, study_node(study));
    if (!*command->arguments) {
        if (!*old)
            return refuse(problem, ERROR_NOT_FOUND,
                          "there is no comment here; /comment TEXT adds one");
        struct page page = {0};
        page_add_lines(&page, old);
        buffer_add(&page.title, "Comment");
        frontend_show_page(&command->app->frontend, &page);
        return true;
    }
    struct buffer text = {0};
    buffer_printf(&text, "%s%s%s", old, *old ? "\n" : "", command->arguments);
    tree_set_comment(&study->record.tree, study_node(study), text.bytes);
    buffer_free(&text);
    study_note_edit(study);
    return true;
}

static bool uncomment(struct command *command, struct problem *problem)
{
    (void)problem;
    struct study *study = study_of(command);
    tree_set_comment(&study->record.tree, study_node(study), "");
    study_note_edit(study);
    return true;
}

static bool mark(struct command *command, struct problem *problem)
{
    struct study *study = study_of(command);
    struct tree *tree = &study->record.tree;
    struct point at;
    const char *label = point_scan(command->arguments, &at);
    if (!label || !rules_contain(&study->game.board.rules, at))
        return refuse(problem, ERROR_SYNTAX,
                      "a mark is typed /mark h8 a, and taken off by /mark h8");
    tree_set_shape(tree, study_node(study), at, SHAPE_NONE);
    tree_set_label(tree, study_node(study), at, label + strspn(label, " "));
    study_note_edit(study);
    return true;
}

static bool toggle_numbers(struct command *command, struct problem *problem)
{
    struct study *study = study_of(command);
    bool is_on = !study->shows_numbers;
    if (*command->arguments && !switch_parse(command->arguments, &is_on, problem))
        return false;
    study->shows_numbers = is_on;
    study->version++;
    return true;
}

static bool set_up_stones(struct command *command, int color, struct problem *problem)
{
    struct study *study = study_of(command);
    struct points points;
    if (!*command->arguments) {
        study->setting_up = color;
        study->version++;
        return true;
    }
    bool is_set_up = read_points(command, command->arguments, &points, problem) &&
                     set_up(command, &points, color, NO_STONE, problem);
    points_free(&points);
    return is_set_up;
}

static bool set_up_black(struct command *command, struct problem *problem)
{
    return set_up_stones(command, BLACK, problem);
}

static bool set_up_white(struct command *command, struct problem *problem)
{
    return set_up_stones(command, WHITE, problem);
}

/* With no points, it ends the setting up. */
static bool set_up_nothing(struct command *command, struct problem *problem)
{
    return set_up_stones(command, NO_STONE, problem);
}

static bool set_turn(struct command *command, struct problem *problem)
{
    int color = BLACK + words_find(SETUP_COLOR_NAMES + BLACK, MIN_PLAYERS, command->arguments);
    if (color == NO_STONE)
        return refuse(problem, ERROR_SYNTAX, "that is typed /turn black or /turn white");
    return set_up(command, &(struct points){0}, NO_STONE, color, problem);
}

static bool set_engine(struct command *command, struct problem *problem)
{
    struct study_engine *engine = &command->app->study_engine;
    bool is_on = engine->lines == 0;
    if (!number_parse_int(command->arguments, 1, MAX_STUDY_LINES, &engine->lines)) {
        if (*command->arguments && !switch_parse(command->arguments, &is_on, problem))
            return refuse(problem, ERROR_SYNTAX, "the engine is on, off, or shows 1 to %d lines",
                          MAX_STUDY_LINES);
        engine->lines = is_on ? STUDY_LINES : 0;
    }
    frontend_note(&command->app->frontend, NOTE_ANSWER, "The engine is %s.",
                  engine->lines ? "on" : "off");
    return engine->lines == 0 || connect_if_need_be(command, command_done, problem);
}

static bool set_time(struct command *command, struct problem *problem)
{
    int seconds;
    if (!number_parse_int(command->arguments, 1, MAX_THINK_SECONDS, &seconds))
        return refuse(problem, ERROR_SYNTAX, "the engine thinks for 1 to %d seconds",
                      MAX_THINK_SECONDS);
    command->app->study_engine.think_ms = seconds * SECOND_MS;
    return true;
}

const struct command_row STUDY_COMMANDS[] = {
    {"down", "", NEEDS_STUDY, go_down, "go to the next branch of the last fork", OPEN_TO_GUESTS},
    {"up", "", NEEDS_STUDY, go_up, "go to the branch before", OPEN_TO_GUESTS},
    {"main", "", NEEDS_STUDY, go_to_main, "go back to the main line", OPEN_TO_GUESTS},
    {"promote", "", NEEDS_STUDY, promote, "make this variation the first at its fork",
     OPEN_TO_GUESTS},
    {"delete", "", NEEDS_STUDY, delete_move, "delete this move and all that follows",
     OPEN_TO_GUESTS},
    {"comment", "[TEXT]", NEEDS_STUDY, comment, "add a line to the comment, or read all of it",
     OPEN_TO_GUESTS},
    {"uncomment", "", NEEDS_STUDY, uncomment, "delete the comment", OPEN_TO_GUESTS},
    {"mark", "POINT [TEXT]", NEEDS_STUDY, mark, "label a point, or take its mark off",
     OPEN_TO_GUESTS},
    {"numbers", "[on|off]", NEEDS_STUDY, toggle_numbers, "number the stones", OPEN_TO_GUESTS},
    {"black", "[POINTS]", NEEDS_STUDY, set_up_black, "set up stones: these, or those that follow",
     OPEN_TO_GUESTS},
    {"white", "[POINTS]", NEEDS_STUDY, set_up_white, "the same for White", OPEN_TO_GUESTS},
    {"done", "", NEEDS_STUDY, set_up_nothing, "go back to playing moves", OPEN_TO_GUESTS},
    {"empty", "POINTS", NEEDS_STUDY, set_up_nothing, "take stones off", OPEN_TO_GUESTS},
    {"turn", "black|white", NEEDS_STUDY, set_turn, "say who moves after the stones set up",
     OPEN_TO_GUESTS},
    {"engine", "[on|off|LINES]", NEEDS_STUDY, set_engine, "show the engine's best 1 to 8 moves",
     OPEN_TO_GUESTS},
    {"think", "SECONDS", NEEDS_STUDY, set_time, "how long it thinks about each position",
     OPEN_TO_GUESTS},
    {0},
};
