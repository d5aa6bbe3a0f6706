#include "client/app/commands/opponent.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/commands/create.h"
#include "client/app/commands/join.h"
#include "client/app/commands/people.h"
#include "client/app/commands/play.h"
#include "client/app/commands/table.h"
#include "common/base/number.h"

static bool check_shared(const struct command *command, struct problem *problem)
{
    return command->options.values[OPTION_SERVER] || net_is_shared(&command->app->net) ||
           refuse(problem, ERROR_ILLEGAL,
                  "there is nobody else on this computer's server; /connect or /lan goes to one");
}

static bool open_lobby(struct command *command, struct problem *problem)
{
    view_quit_finished(&command->app->view);
    if (command->options.mode == MODE_PLAY)
        seek_cancel(&command->app->seek);
    return create_lobby(command, problem);
}

/* After a crash, the same command returns to the game, or waits afresh. */
static bool resume_or_open(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    int64_t own = join_find_own_game(view->model);
    if (own && command->options.mode == MODE_PLAY) {
        view_show_lobby(view, own);
        return true;
    }
    for (int i = view->model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = view->model->lobbies[i];
        const char *invited = lobby_invited(lobby);
        bool is_same = command->options.invited
                           ? invited && name_equal(invited, command->options.invited)
                           : !invited && !lobby->settings.is_private;
        if (lobby_is_my_wait(lobby) && is_same)
            view_quit_lobby(view, lobby->id);
    }
    return open_lobby(command, problem);
}

/* A search of the LAN takes over the command's state, so the request is written after it. */
static bool prepare_and_open(struct command *command, struct problem *problem)
{
    return create_prepare(command, problem) &&
           (command->is_fatal ? resume_or_open : open_lobby)(command, problem);
}

bool opponent_start(struct command *command, struct problem *problem)
{
    return join_reach(command, "/connect", prepare_and_open, problem);
}

static bool start_typed(struct command *command, enum mode mode, const char *text,
                        struct problem *problem)
{
    return options_parse_text(&command->options, mode, text, problem) &&
           check_shared(command, problem) && opponent_start(command, problem);
}

bool opponent_seek(struct command *command, struct problem *problem)
{
    return start_typed(command, MODE_PLAY, command->arguments, problem);
}

static bool challenge_again(struct command *command, const struct lobby *lobby,
                            struct problem *problem)
{
    const struct settings *game = &lobby->settings;
    struct buffer text = {0};
    buffer_printf(&text,
                  "%s rule=%s size=%dx%d k=%d opening=%s rated=%s clock=", lobby_opponent(lobby),
                  RULE_NAMES[game->rules.rule], game->rules.width, game->rules.height,
                  game->rules.k, OPENING_NAMES[game->opening], FLAG_NAMES[game->rated]);
    time_control_write(&text, game->clock);
    buffer_printf(&text, " private=%s", FLAG_NAMES[game->is_private]);
    bool is_started = start_typed(command, MODE_CHALLENGE, text.bytes, problem);
    buffer_free(&text);
    return is_started;
}

static bool challenge(struct command *command, struct problem *problem)
{
    const struct lobby *lobby = view_shown(&command->app->view);
    if (*command->arguments)
        return start_typed(command, MODE_CHALLENGE, command->arguments, problem);
    if (lobby && lobby->state == LOBBY_OVER && lobby_opponent(lobby))
        return challenge_again(command, lobby, problem);
    return check_shared(command, problem) && people_list_opponents(command, problem);
}

/* With no arguments, the oldest, unless the game on show has a proposal open. */
static const struct invitation *find_invitation(const struct command *command)
{
    const struct model *model = &command->app->model;
    const struct lobby *lobby = view_lobby(&command->app->view);
    const char *which = command->arguments;
    int64_t id = 0;
    if (!*which && lobby && lobby->my_seats && lobby->proposers)
        return NULL;
    if (number_parse(which, 1, INT64_MAX, &id) && model_invitation(model, id))
        return model_invitation(model, id);
    for (int i = 0; i < model->invitation_count; i++)
        if (!*which || name_equal(model->invitations[i].from.name, which))
            return &model->invitations[i];
    return NULL;
}

static bool answer_proposal(struct command *command, command_step *answer, struct problem *problem)
{
    if (*command->arguments || !view_lobby(&command->app->view))
        return refuse(problem, ERROR_NOT_FOUND, "there is no such challenge to answer");
    return answer(command, problem);
}

bool opponent_accept(struct command *command, struct problem *problem)
{
    const struct invitation *invitation = find_invitation(command);
    if (!invitation)
        return answer_proposal(command, play_accept, problem);
    return join_enter(command, invitation->lobby, problem);
}

bool opponent_decline(struct command *command, struct problem *problem)
{
    const struct invitation *invitation = find_invitation(command);
    if (!invitation)
        return answer_proposal(command, play_decline, problem);
    if (!command_send(command, problem, "DECLINE %" PRId64, invitation->lobby))
        return false;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "You have declined the challenge from %s.",
                  invitation->from.name);
    model_forget_invitation(&command->app->model, invitation->lobby);
    return true;
}

static bool explain_abort(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "call a game off; /resign ends it");
}

static bool call_off(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    if (view_lobby(view)->state == LOBBY_WAITING) {
        view_give_up(view);
        return true;
    }
    command->otherwise = explain_abort;
    return command_request(command, command_done, problem, "ABORT %" PRId64, view->lobby);
}

const struct command_row OPPONENT_COMMANDS[] = {
    {"seek", "[OPTIONS]", NEEDS_NOTHING, opponent_seek, .help = "play now, against whoever comes",
     OPEN_TO_GUESTS},
    {"challenge", "[NAME] [OPTIONS]", NEEDS_NOTHING, challenge,
     .help = "invite someone; with two names, to play each other", OPEN_TO_GUESTS},
    {"accept", "[NAME]", NEEDS_NOTHING, opponent_accept,
     .help = "agree to a proposal or a challenge, as yes does", ANSWERS_PROPOSAL | OPEN_TO_GUESTS},
    {"decline", "[NAME]", NEEDS_NOTHING, opponent_decline,
     .help = "refuse one, or withdraw your proposal", ANSWERS_PROPOSAL | OPEN_TO_GUESTS},
    {"abort", "", NEEDS_LOBBY, call_off, .help = "call a game off before your first move",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {0},
};
