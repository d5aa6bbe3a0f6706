/* Help for a learner: the coach, and the skills to choose from. */
#include <inttypes.h>

#include "client/app/commands/table.h"
#include "client/config/profile.h"
#include "client/config/strength.h"
#include "client/present/coaching.h"

static bool answer(struct command *command, struct buffer *threats)
{
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s",
                  threats->length > 0 ? threats->bytes : "Nobody has a threat.");
    buffer_free(threats);
    return true;
}

static bool tell_threats(struct command *command, struct problem *problem)
{
    (void)problem;
    struct buffer text = {0};
    coach_take_threats(&command->app->view, command->reply, &text);
    return answer(command, &text);
}

static bool blame_age(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "name threats");
}

static bool find_threats(struct command *command)
{
    struct scene *scene = command_keep(command, sizeof *scene, NULL);
    view_scene(&command->app->view, scene);
    struct threats threats = threats_find(&scene->board, NO_STONE);
    struct buffer text = {0};
    coaching_describe_threats(&text, &scene->board.rules, &threats);
    return answer(command, &text);
}

/* In a running game it is for the server to say who may be helped. */
static bool ask_threats(struct command *command, struct problem *problem)
{
    const struct view *view = &command->app->view;
    const struct lobby *lobby = view_lobby(view);
    if (!lobby || lobby->state != LOBBY_PLAYING)
        return find_threats(command);
    if (!view_is_live(view))
        return refuse(problem, ERROR_ILLEGAL,
                      "this is an earlier position; /live goes back to the game");
    command->otherwise = blame_age;
    return command_request(command, tell_threats, problem, "THREATS %" PRId64, view->lobby);
}

static bool toggle_coach(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    bool is_on = !app->coach.is_on;
    if (*command->arguments && !switch_parse(command->arguments, &is_on, problem))
        return false;
    app->coach = (struct coach){&app->view, .is_on = is_on};
    app->view.pointed_out.count = 0;
    profile_set("coach", is_on ? "yes" : "no");
    frontend_note(&app->frontend, NOTE_ANSWER, "%s",
                  is_on ? "The coach is on. It names threats, except in rated and tournament games."
                        : "The coach is off.");
    return true;
}

static bool list_skills(struct command *command, struct problem *problem)
{
    (void)problem;
    struct strength strength = strength_get();
    struct page page = {0};
    buffer_add(&page.title, "Skills");
    page_add(&page, "/ai skill=auto", "Find my strength");
    for (int skill = MIN_SKILL; skill <= MAX_SKILL; skill++) {
        char line[LABEL_BYTES];
        snprintf(line, sizeof line, "/ai skill=%d", skill);
        page_add(&page, line, "Skill %d, %s%s", skill, strength_describe(skill),
                 strength.stride && skill == strength.skill ? " (yours)" : "");
    }
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

const struct command_row COACH_COMMANDS[] = {
    {"coach", "[on|off]", NEEDS_NOTHING, toggle_coach, .help = "name the threats on every turn",
     OPEN_TO_GUESTS},
    {"threats", "", NEEDS_BOARD, ask_threats, .help = "name the threats now", OPEN_TO_GUESTS},
    {"skills", "", NEEDS_NOTHING, list_skills, .help = "list the AI's skills, and whom they suit",
     OPEN_TO_GUESTS},
    {0},
};
