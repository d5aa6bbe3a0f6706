#include "client/app/commands/play.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "client/app/auto_skill.h"
#include "client/app/commands/table.h"
#include "client/config/strength.h"

static bool propose(struct command *command, const char *what, struct problem *problem)
{
    return command_send(command, problem, "ASK %" PRId64 " %s", command->app->view.lobby, what);
}

static bool ask_undo(struct command *command, struct problem *problem)
{
    return propose(command, PROPOSAL_NAMES[PROPOSAL_UNDO], problem);
}

static bool offer_draw(struct command *command, struct problem *problem)
{
    return propose(command, PROPOSAL_NAMES[PROPOSAL_DRAW], problem);
}

bool play_accept(struct command *command, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(&command->app->view);
    if (!lobby_asks_me(lobby))
        return refuse(problem, ERROR_ILLEGAL, "there is no proposal to agree to");
    return propose(command, lobby->proposal.text, problem);
}

bool play_decline(struct command *command, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(&command->app->view);
    if (!lobby->proposers)
        return refuse(problem, ERROR_ILLEGAL, "there is no proposal to refuse");
    return command_send(command, problem, "DECLINE %" PRId64, lobby->id);
}

const char *play_level_key(const char *arguments)
{
    return *arguments && !strchr(arguments, '=') ? "level=" : "";
}

static bool replace_next_ai(struct command *command, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(&command->app->view);
    int *seat = command->state;
    while (lobby && ++*seat <= MAX_PLAYERS)
        if (lobby->seats[*seat].kind == SEAT_AI)
            return command_request(command, replace_next_ai, problem,
                                   "ADDAI %" PRId64 " seat=%d %s%s", lobby->id, *seat,
                                   play_level_key(command->arguments), command->arguments);
    return propose(command, PROPOSAL_NAMES[PROPOSAL_REMATCH], problem);
}

static bool ask_rematch(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct lobby *lobby = view_lobby(view);
    if (lobby->state != LOBBY_OVER)
        return refuse(problem, ERROR_ILLEGAL, "a rematch comes after the game");
    bool is_auto = *command->arguments ? strcasecmp(command->arguments, "skill=auto") == 0
                                       : auto_skill_is_on(view);
    if (!*command->arguments && !is_auto)
        return propose(command, PROPOSAL_NAMES[PROPOSAL_REMATCH], problem);
    if (lobby_count_others(lobby, SEAT_AI) == 0)
        return refuse(problem, ERROR_ILLEGAL, "there is no AI here to give a level to");
    if (is_auto) {
        char skill[LABEL_BYTES];
        snprintf(skill, sizeof skill, "skill=%d", strength_get().skill);
        command_set_arguments(command, skill);
        auto_skill_begin(view);
    } else {
        auto_skill_end(view);
    }
    command_keep(command, sizeof(int), NULL);
    return replace_next_ai(command, problem);
}

static bool add_ai(struct command *command, struct problem *problem)
{
    return command_send(command, problem, "ADDAI %" PRId64 " %s%s", command->app->view.lobby,
                        play_level_key(command->arguments), command->arguments);
}

static bool check_running(const struct lobby *lobby, struct problem *problem)
{
    return (lobby && lobby->state == LOBBY_PLAYING) ||
           refuse(problem, ERROR_NOT_PLAYING, "no game is running");
}

static bool send_resignation(struct command *command, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(&command->app->view);
    return check_running(lobby, problem) &&
           command_send(command, problem, "RESIGN %" PRId64, lobby->id);
}

static bool resign(struct command *command, struct problem *problem)
{
    if (command->app->frontend.is_scripted)
        return send_resignation(command, problem);
    return check_running(view_lobby(&command->app->view), problem) &&
           command_confirm(command, send_resignation, "Resign this game?");
}

static bool drop_hint(struct command *command, struct problem *problem)
{
    (void)problem;
    command->app->pending.awaits_hint = false;
    return false;
}

static bool ask_hint(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    app->pending.awaits_hint = true;
    if (app->frontend.type->shows_board)
        frontend_note(&app->frontend, NOTE_PROGRESS, "Thinking of a hint...");
    command->otherwise = drop_hint;
    return command_request(command, command_done, problem, "HINT %" PRId64, app->view.lobby);
}

static bool say(struct command *command, struct problem *problem)
{
    return command_send(command, problem, "SAY %" PRId64 " :%s", command->app->view.lobby,
                        command->arguments);
}

const struct command_row PLAY_COMMANDS[] = {
    {"undo", "", NEEDS_SEAT, ask_undo, .help = "ask to take your last move back",
     ANSWERS_PROPOSAL | OPEN_TO_GUESTS},
    {"hint", "", NEEDS_LOBBY, ask_hint, .help = "ask the AI for a move", OPEN_TO_GUESTS},
    {"draw", "", NEEDS_SEAT, offer_draw, .help = "offer a draw", ANSWERS_PROPOSAL | OPEN_TO_GUESTS},
    {"resign", "", NEEDS_SEAT, resign, .help = "give up the game", OPEN_TO_GUESTS},
    {"rematch", "[LEVEL]", NEEDS_SEAT, ask_rematch, .help = "play again, with colours swapped",
     OPEN_TO_GUESTS},
    {"say", "TEXT", NEEDS_LOBBY, say, .help = "chat", OPEN_TO_GUESTS},
    {"addai", "[LEVEL]", NEEDS_LOBBY, add_ai, .help = "give a free seat to an AI",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {0},
};
