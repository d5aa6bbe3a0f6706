#include "client/app/commands/attempt.h"

#include "client/app/commands/connect.h"
#include "client/app/commands/learn.h"
#include "client/app/practice.h"
#include "client/present/describe.h"
#include "client/present/teaching.h"
#include "common/base/memory.h"
#include "common/base/words.h"

static bool take_back(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    if (view->record->ply > view->exercise->ply_to_try)
        exercise_retry(view->exercise, view->record);
    return command_blame_age(problem, "judge lessons and puzzles");
}

static bool take_answer(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct message *row = reply_take_row(command->reply, MESSAGE_TRIED);
    bool is_hint = view->record->ply == view->exercise->ply_to_try;
    if (!row || is_hint != (row->tried.result.index == ATTEMPT_SHOWN)) {
        problem_describe(problem, ERROR_SYNTAX, "the server's answer makes no sense");
        return take_back(command, problem);
    }
    practice_take_answer(view, &row->tried);
    return true;
}

static bool send_attempt(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct point *at = command->state;
    struct buffer request = {0};
    buffer_printf(&request, "TRY goal=%s ", GOAL_NAMES[view->exercise->goal]);
    if (!point_is_pass(*at))
        buffer_printf(&request, "at=%s ", point_name(*at).text);
    command->otherwise = take_back;
    bool is_sent = lobby_write_position(&request, view->record, view->record->ply, problem) &&
                   command_request(command, take_answer, problem, "%s", request.bytes);
    if (is_sent && !point_is_pass(*at)) {
        teaching_explain_move(view->exercise, view->record, *at);
        exercise_play(view->exercise, view->record, *at);
    }
    buffer_free(&request);
    return is_sent;
}

/* A pass asks for a hint. After a wrong move, it takes that move's place. */
static bool attempt(struct command *command, struct point at, struct problem *problem)
{
    const struct view *view = &command->app->view;
    if (view->exercise->is_solved)
        return refuse(problem, ERROR_ILLEGAL, "this one is solved; /next goes on");
    if (!view_is_live(view))
        return refuse(problem, ERROR_ILLEGAL, "this is an earlier position; /live goes back");
    if (exercise_has_failed(view->exercise, view->record))
        exercise_retry(view->exercise, view->record);
    if (!point_is_pass(at) && !rules_contain(&view->record->settings.rules, at))
        return refuse(problem, ERROR_ILLEGAL, "%s is not on the board", describe_point(at).text);
    if (!point_is_pass(at) && board_get(&view->record->board, at) != NO_STONE)
        return refuse(problem, ERROR_OCCUPIED, "%s is not an empty point", describe_point(at).text);
    *(struct point *)command_keep(command, sizeof at, NULL) = at;
    return connect_if_need_be(command, send_attempt, problem);
}

bool attempt_move(struct command *command, struct point at, struct problem *problem)
{
    return point_is_pass(at) ? refuse(problem, ERROR_ILLEGAL, "a pass solves nothing; try /hint")
                             : attempt(command, at, problem);
}

static bool hint(struct command *command, struct problem *problem)
{
    return attempt(command, point_pass(), problem);
}

static bool retry(struct command *command, struct problem *problem)
{
    (void)problem;
    struct view *view = &command->app->view;
    exercise_retry(view->exercise, view->record);
    view->ply = LIVE;
    return true;
}

static bool refuse_review(struct command *command, struct problem *problem)
{
    (void)command;
    return refuse(problem, ERROR_ILLEGAL, "a review is of a game; /analyse studies this position");
}

/* "/next 1" is a key's step through the moves, and so is "/next" at an earlier one. */
command_step *attempt_find_step(const struct command *command, const char *name)
{
    static const char *const NAMES[] = {"hint", "undo", "retry", "next", "review"};
    static command_step *const STEPS[] = {hint, retry, retry, learn_next, refuse_review};
    const struct view *view = &command->app->view;
    int found = words_find(NAMES, COUNT_OF(NAMES), name);
    if (!view->exercise || found < 0 || *command->arguments)
        return NULL;
    return STEPS[found] == learn_next && !view_is_live(view) ? NULL : STEPS[found];
}
