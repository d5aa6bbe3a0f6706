#include "client/app/commands/learn.h"

#include <stdio.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/table.h"
#include "client/config/progress.h"
#include "client/present/teaching.h"
#include "common/base/memory.h"
#include "common/base/words.h"

static bool explain_refusal(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "give lessons and puzzles");
}

/* NULL if the position is unsound. */
static struct exercise *show(struct view *view, struct exercise like, const char *position,
                             int moves, struct problem *problem)
{
    struct lobby *lobby = exercise_open(&like, position, moves, view->net->login.name, problem);
    if (!lobby)
        return NULL;
    view_show_record(view, lobby, "");
    view->ply = LIVE;
    view->exercise = memory_copy(&like, 1, sizeof like);
    return view->exercise;
}

static const struct message *take_exercise(struct command *command, struct problem *problem)
{
    const struct message *row = reply_take_row(command->reply, MESSAGE_EXERCISE);
    if (row && keyword_is_known(&row->exercise.goal))
        return row;
    problem_describe(problem, ERROR_BAD_OPTION, "that exercise needs a newer fiveline");
    return NULL;
}

static const char *take_text(struct command *command)
{
    const struct message *row = reply_take_row(command->reply, MESSAGE_TEXT);
    return row ? row->text : "";
}

static bool show_lesson(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct message *row = take_exercise(command, problem);
    if (!row)
        return false;
    struct exercise like = {FROM_LESSONS, row->exercise.number, row->exercise.count,
                            .goal = row->exercise.goal.index};
    struct exercise *lesson = show(view, like, row->text, INT32_MAX, problem);
    if (!lesson)
        return false;
    buffer_printf(&lesson->title, "Lesson %d of %d: %s", like.number, like.count,
                  take_text(command));
    buffer_add(&lesson->task, take_text(command));
    buffer_add(&lesson->moral, take_text(command));
    return true;
}

static bool ask_for_lesson(struct command *command, int number, struct problem *problem)
{
    command->otherwise = explain_refusal;
    return command_request(command, show_lesson, problem, "LESSON %d", number);
}

static bool show_lessons(struct command *command, struct problem *problem)
{
    (void)problem;
    struct page page = {0};
    buffer_add(&page.title, "Lessons");
    for (const char *title; *(title = take_text(command));) {
        struct buffer line = {0};
        int number = page.count + 1;
        buffer_printf(&line, "/learn %d", number);
        page_add(&page, line.bytes, "%2d  %s%s", number, title,
                 progress_has_learnt(number) ? " (done)" : "");
        buffer_free(&line);
    }
    page_add(&page, NULL, "%s", "");
    page_add(&page, "/puzzle", "Solve puzzles");
    page_add(&page, "/ai", "Play the computer");
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

static bool list_lessons(struct command *command, struct problem *problem)
{
    command->otherwise = explain_refusal;
    return command_request(command, show_lessons, problem, "LESSON");
}

static bool choose_lesson(struct command *command, struct problem *problem)
{
    for (int number = 1; *take_text(command); number++)
        if (!progress_has_learnt(number))
            return ask_for_lesson(command, number, problem);
    return list_lessons(command, problem);
}

static bool start_lesson(struct command *command, struct problem *problem)
{
    int number = options_number(&command->options, OPTION_LESSON, 0);
    if (number > 0)
        return ask_for_lesson(command, number, problem);
    command->otherwise = explain_refusal;
    return command_request(command, choose_lesson, problem, "LESSON");
}

static bool show_puzzle(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct message *row = take_exercise(command, problem);
    if (!row)
        return false;
    const struct exercise_message *told = &row->exercise;
    struct exercise like = {FROM_PUZZLES, told->number,
                            .grade = options_number(&command->options, OPTION_GRADE, 0)};
    struct exercise *puzzle = show(view, like, row->text, INT32_MAX, problem);
    if (!puzzle)
        return false;
    enum rule rule = view->record->settings.rules.rule;
    struct puzzle_progress progress = progress_get(rule);
    progress.seen[told->grade]++;
    progress_set(rule, &progress);
    profile_set("puzzle-rule", RULE_NAMES[rule]);
    buffer_printf(&puzzle->title, "Puzzle %d, grade %d of %d", told->number, told->grade,
                  MAX_GRADE);
    teaching_describe_puzzle(&puzzle->task, told, puzzle->color);
    return true;
}

static enum rule chosen_rule(const struct options *options)
{
    const char *given = options->values[OPTION_RULE];
    struct profile_value last = profile_get("puzzle-rule");
    int found = words_find(RULE_NAMES, RULE_COUNT, given ? given : last.text);
    return found < 0 ? RULE_FREESTYLE : (enum rule)found;
}

static bool ask_for_puzzle(struct command *command, struct problem *problem)
{
    enum rule rule = chosen_rule(&command->options);
    struct puzzle_progress progress = progress_get(rule);
    int grade = options_number(&command->options, OPTION_GRADE, progress.level / LEVELS_A_GRADE);
    command->otherwise = explain_refusal;
    return command_request(command, show_puzzle, problem, "PUZZLE rule=%s grade=%d skip=%d",
                           RULE_NAMES[rule], grade, progress.seen[grade]);
}

/* The kept game that is being searched for a missed win. */
struct kept_game {
    int place;
    struct profile_value keys;
};

static bool search_own_games(struct command *command, struct problem *problem);

static bool show_missed_win(struct command *command, struct problem *problem)
{
    const struct kept_game *game = command->state;
    struct exercise like = {FROM_OWN_GAME, .number = game->place};
    int move = command->reply->ok.missed_move;
    struct exercise *puzzle =
        move > 0 ? show(&command->app->view, like, game->keys.text, move - 1, problem) : NULL;
    if (!puzzle) {
        progress_drop_game(game->place);
        return search_own_games(command, problem);
    }
    buffer_add(&puzzle->title, "From a game of yours");
    buffer_printf(&puzzle->task, "You had a forced win at move %d, and let it go. Find it.", move);
    return true;
}

/* The game waits for a server that can search it, or for a better moment. */
static bool pass_over_own_games(struct command *command, struct problem *problem)
{
    const struct kept_game *game = command->state;
    if (problem->code == ERROR_BAD_OPTION)
        progress_drop_game(game->place);
    return ask_for_puzzle(command, problem);
}

/* The place to start from moves on with every puzzle, so that a hard win hides no other. */
static bool search_own_games(struct command *command, struct problem *problem)
{
    struct kept_game *game = command_keep(command, sizeof *game, NULL);
    int first = progress_get(chosen_rule(&command->options)).tried % MAX_KEPT_GAMES;
    for (int i = 0; i < MAX_KEPT_GAMES && !*game->keys.text; i++) {
        game->place = (first + i) % MAX_KEPT_GAMES;
        game->keys = progress_get_game(game->place);
    }
    if (!*game->keys.text)
        return ask_for_puzzle(command, problem);
    command->otherwise = pass_over_own_games;
    return command_request(command, show_missed_win, problem, "MISSED %s", game->keys.text);
}

/* Missed wins take turns with the other puzzles, unless the user says which they want. */
static bool start_puzzle(struct command *command, struct problem *problem)
{
    const struct exercise *last = command->app->view.exercise;
    char *const *values = command->options.values;
    bool wants_own =
        !values[OPTION_RULE] && !values[OPTION_GRADE] && !(last && last->source == FROM_OWN_GAME);
    return (wants_own ? search_own_games : ask_for_puzzle)(command, problem);
}

bool learn_start(struct command *command, struct problem *problem)
{
    command_step *start = command->options.mode == MODE_PUZZLE ? start_puzzle : start_lesson;
    return command->options.values[OPTION_SERVER] ? connect_to_named(command, start, problem)
                                                  : connect_if_need_be(command, start, problem);
}

/* A missed win that the user passes over untried is not offered again. */
static bool go_to_next(struct command *command, struct problem *problem)
{
    const struct exercise *exercise = command->app->view.exercise;
    if (exercise->source == FROM_LESSONS)
        return exercise->number < exercise->count
                   ? ask_for_lesson(command, exercise->number + 1, problem)
                   : list_lessons(command, problem);
    if (exercise->source == FROM_OWN_GAME && !exercise->is_scored)
        progress_drop_game(exercise->number);
    char grade[sizeof "-2147483648"];
    snprintf(grade, sizeof grade, "%d", exercise->grade);
    options_set(&command->options, OPTION_GRADE, exercise->grade ? grade : NULL);
    return start_puzzle(command, problem);
}

bool learn_next(struct command *command, struct problem *problem)
{
    return connect_if_need_be(command, go_to_next, problem);
}

static bool learn(struct command *command, struct problem *problem)
{
    return options_parse_text(&command->options, MODE_LEARN, command->arguments, problem) &&
           learn_start(command, problem);
}

static bool puzzle(struct command *command, struct problem *problem)
{
    return options_parse_text(&command->options, MODE_PUZZLE, command->arguments, problem) &&
           learn_start(command, problem);
}

/* With no board, they are those of the usual game. */
static bool show_rules(struct command *command, struct problem *problem)
{
    (void)problem;
    const struct lobby *shown = view_shown(&command->app->view);
    struct lobby *usual = lobby_new(0);
    struct page page = {0};
    teaching_explain_rules(&page, shown ? shown : usual);
    frontend_show_page(&command->app->frontend, &page);
    lobby_delete(usual);
    return true;
}

const struct command_row LEARN_COMMANDS[] = {
    {"rules", "", NEEDS_NOTHING, show_rules, .help = "explain the game on the board",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {"learn", "[N]", NEEDS_NOTHING, learn, .help = "play your next lesson, or lesson N",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {"lessons", "", NEEDS_SERVER, list_lessons, .help = "list the lessons", OPEN_TO_GUESTS},
    {"puzzle", "[OPTIONS]", NEEDS_NOTHING, puzzle,
     .help = "find a forced win; it takes rule= and grade=", WHILE_WAITING | OPEN_TO_GUESTS},
    {0},
};
