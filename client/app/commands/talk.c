/* One other person: what can be done with them, talking to them, and not hearing them. */
#include <string.h>

#include "client/app/commands/table.h"
#include "common/base/memory.h"
#include "common/text/text.h"

static bool show_player(struct command *command, struct problem *problem)
{
    static const char *const ROWS[][2] = {
        {"/challenge", "Challenge"}, {"/tell", "Send a message"}, {"/history", "Past games"},
        {"/ratings", "Ratings"},     {"/mute", "Mute"},
    };
    if (!name_check(command->arguments, problem))
        return false;
    struct page page = {0};
    buffer_add(&page.title, command->arguments);
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        struct buffer line = {0};
        buffer_printf(&line, "%s %s", ROWS[i][0], command->arguments);
        page_add(&page, line.bytes, "%s", ROWS[i][1]);
        buffer_free(&line);
    }
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

/* From here on the state is the name, and the arguments are the text. */
static bool show_told(struct command *command, struct problem *problem)
{
    (void)problem;
    struct app *app = command->app;
    const char *name = command->state;
    text_copy(app->view.correspondent, sizeof app->view.correspondent, name);
    frontend_note(&app->frontend, NOTE_TOLD, "%s (to %s): %s", app->net.login.name, name,
                  command->arguments);
    return true;
}

static bool explain_refusal(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "pass on a message; /say works in a lobby");
}

static bool send_text(struct command *command, struct problem *problem)
{
    command->otherwise = explain_refusal;
    return command_request(command, show_told, problem, "TELL %s :%s", (const char *)command->state,
                           command->arguments);
}

static bool tell(struct command *command, struct problem *problem)
{
    size_t length = text_span(command->arguments, false);
    const char *text = command->arguments + length;
    char *name = memcpy(command_keep(command, length + 1, NULL), command->arguments, length);
    command_set_arguments(command, text + text_span(text, true));
    return name_check(name, problem) &&
           command_need_arguments(command, send_text, "Your message?", problem);
}

static bool tell_muted(struct command *command, struct problem *problem)
{
    (void)problem;
    login_set_muted(&command->app->net.login, command->arguments, true);
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s is muted.", command->arguments);
    return true;
}

static bool mute(struct command *command, struct problem *problem)
{
    return name_check(command->arguments, problem) &&
           command_request(command, tell_muted, problem, "MUTE %s", command->arguments);
}

static bool tell_unmuted(struct command *command, struct problem *problem)
{
    (void)problem;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s is no longer muted.",
                  command->arguments);
    return true;
}

static bool unmute(struct command *command, struct problem *problem)
{
    if (!name_check(command->arguments, problem))
        return false;
    login_set_muted(&command->app->net.login, command->arguments, false);
    return command_request(command, tell_unmuted, problem, "UNMUTE %s", command->arguments);
}

const struct command_row TALK_COMMANDS[] = {
    {"player", "NAME", NEEDS_NOTHING, show_player, .help = "what you can do with someone",
     OPEN_TO_GUESTS},
    {"tell", "NAME [TEXT]", NEEDS_SERVER, tell, .help = "say something to one person",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {"mute", "NAME", NEEDS_SERVER, mute, .help = "stop hearing someone", OPEN_TO_GUESTS},
    {"unmute", "NAME", NEEDS_SERVER, unmute, .help = "hear them again", OPEN_TO_GUESTS},
    {0},
};
