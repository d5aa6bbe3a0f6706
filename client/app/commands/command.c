#include "client/app/commands/command.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "common/base/memory.h"

static void drop_state(struct command *command)
{
    if (command->release_state)
        command->release_state(command->state);
    free(command->state);
}

void *command_keep(struct command *command, size_t size, void (*release)(void *state))
{
    drop_state(command);
    command->state = memory_alloc(1, size);
    command->release_state = release;
    return command->state;
}

void command_set_arguments(struct command *command, const char *arguments)
{
    char *copy = memory_copy_text(arguments);
    free(command->arguments);
    command->arguments = copy;
}

static void drop_secret(struct command *command)
{
    if (command->secret.bytes)
        memory_wipe(command->secret.bytes, command->secret.capacity);
    buffer_free(&command->secret);
}

static void drop_first(struct command_queue *queue)
{
    struct command *command = queue->first;
    queue->first = command->next;
    drop_state(command);
    drop_secret(command);
    options_release(&command->options);
    free(command->arguments);
    free(command);
}

static bool run_step(struct command *command, command_step *step, struct problem *problem)
{
    command->step = NULL;
    command->otherwise = NULL;
    return step(command, problem);
}

/* With a failure, goes on with `otherwise`. */
static void resume(struct command *command, const struct problem *failure)
{
    struct app *app = command->app;
    if (app->ending.is_due)
        return;
    struct problem problem = failure ? *failure : (struct problem){0};
    bool is_well = !failure && run_step(command, command->step, &problem);
    while (!is_well && command->otherwise)
        is_well = run_step(command, command->otherwise, &problem);
    command->reply = NULL;
    if (is_well && command->step)
        return;
    if (!is_well && command->is_fatal)
        app_fail(app, &problem);
    else if (!is_well)
        frontend_complain(&app->frontend, &problem);
    drop_first(command->queue);
}

static void on_completion(void *context, struct reply *reply, const struct problem *failure)
{
    struct command *command = context;
    command->reply = reply;
    resume(command, failure);
}

struct completion command_await(struct command *command, command_step *next)
{
    command->step = next;
    return (struct completion){on_completion, command};
}

static void on_answer(void *context, const char *answer)
{
    static const struct problem DECLINED = {ERROR_DENIED, ""};
    struct command *command = context;
    command->cause.is_asked = false;
    resume(command, answer ? NULL : &DECLINED);
}

static void on_arguments(void *context, const char *answer)
{
    if (answer)
        command_set_arguments(context, answer);
    on_answer(context, answer);
}

static void on_secret(void *context, const char *answer)
{
    struct command *command = context;
    drop_secret(command);
    if (answer)
        buffer_add(&command->secret, answer);
    on_answer(command, answer);
}

static enum lobby_state state_on_show(const struct view *view)
{
    return view_lobby(view) ? view_lobby(view)->state : LOBBY_OVER;
}

static bool has_lost_cause(const struct command *command)
{
    const struct view *view = &command->app->view;
    const struct lobby *lobby = view_lobby(view);
    return command->cause.is_asked &&
           (view->called || command->cause.serial != view->serial ||
            command->cause.state != state_on_show(view) ||
            (lobby && command->cause.turn && command->cause.turn != lobby->due.number));
}

bool command_confirm(struct command *command, command_step *next, const char *format, ...)
{
    struct buffer question = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&question, format, arguments);
    va_end(arguments);
    command->step = next;
    command->cause.is_asked = true;
    command->cause.serial = command->app->view.serial;
    command->cause.state = state_on_show(&command->app->view);
    frontend_ask(&command->app->frontend, QUESTION_YES_NO, question.bytes, on_answer, command);
    buffer_free(&question);
    return true;
}

bool command_ask_secret(struct command *command, command_step *next, const char *question)
{
    command->step = next;
    frontend_ask(&command->app->frontend, QUESTION_SECRET, question, on_secret, command);
    return true;
}

bool command_need_arguments(struct command *command, command_step *next, const char *question,
                            struct problem *problem)
{
    if (*command->arguments)
        return next(command, problem);
    command->step = next;
    frontend_ask(&command->app->frontend, QUESTION_TEXT, question, on_arguments, command);
    return true;
}

void command_queue_add(struct command_queue *queue, command_step *first_step, const char *arguments)
{
    struct command *command = memory_alloc(1, sizeof *command);
    *command = (struct command){.app = queue->app,
                                .arguments = memory_copy_text(arguments),
                                .options.guest = queue->app->options->guest,
                                .step = first_step,
                                .queue = queue};
    LL_APPEND(queue->first, command);
}

void command_queue_advance(struct command_queue *queue)
{
    struct app *app = queue->app;
    if (queue->first && has_lost_cause(queue->first)) {
        frontend_withdraw_question(&app->frontend);
        drop_first(queue);
    }
    while (!app->ending.is_due && !(queue->first && queue->first->has_begun)) {
        app_keep_up(app);
        if (!queue->first || app->listing.is_loading || app->hall.is_loading)
            return;
        queue->first->has_begun = true;
        resume(queue->first, NULL);
    }
}

bool command_queue_is_busy(const struct command_queue *queue)
{
    return queue->first || queue->app->listing.is_loading;
}

void command_queue_free(struct command_queue *queue)
{
    while (queue->first)
        drop_first(queue);
}

bool command_is_unknown(const struct problem *problem)
{
    return problem->code == ERROR_UNKNOWN_COMMAND ||
           (problem->code == ERROR_BAD_OPTION &&
            strstr(problem->text, "unknown key") == problem->text);
}

bool command_blame_age(struct problem *problem, const char *to_do)
{
    return command_is_unknown(problem) &&
           refuse(problem, ERROR_NOT_FOUND, "this server is too old to %s", to_do);
}

bool command_done(struct command *command, struct problem *problem)
{
    (void)command;
    (void)problem;
    return true;
}
