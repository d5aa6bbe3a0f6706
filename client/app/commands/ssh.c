#include "client/app/commands/ssh.h"

#include "client/app/commands/connect.h"
#include "client/app/commands/table.h"

static bool open_gateway(struct app *app, const char *listen, struct problem *problem)
{
    struct connector *connector = &app->net.connector;
    return connector->gateway.service.pid ||
           local_gateway_start(&connector->gateway, &connector->local, listen, problem);
}

bool ssh_open_if_asked(struct command *command, struct problem *problem)
{
    char *const *values = command->options.values;
    return !(values[OPTION_SSH] || values[OPTION_SSH_LISTEN]) ||
           open_gateway(command->app, values[OPTION_SSH_LISTEN], problem);
}

static bool let_friends_in(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    if (net_kind(&app->net) != SERVER_HOSTED)
        return refuse(problem, ERROR_ILLEGAL,
                      "only a host can do that; /host ssh=yes starts a game");
    if (!open_gateway(app, NULL, problem))
        return false;
    const struct lobby *lobby = view_lobby(&app->view);
    /* The waiting screen shows the line by itself. */
    if (app->frontend.type->shows_board && lobby && lobby->state == LOBBY_WAITING &&
        app->view.invitation.length > 0)
        return true;
    struct buffer line = {0};
    view_write_ssh(&line, &app->view);
    frontend_note(&app->frontend, NOTE_ANSWER, "Your friend runs: %s", line.bytes);
    buffer_free(&line);
    return true;
}

bool ssh_return_to_game(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    connect_show_menu(command, problem);
    for (int i = view->model->lobby_count - 1; i >= 0 && !view->lobby; i--)
        if (view->model->lobbies[i]->my_seats)
            view_show_lobby(view, view->model->lobbies[i]->id);
    view_invite(view);
    return true;
}

const struct command_row SSH_COMMANDS[] = {
    {"ssh", "", NEEDS_NOTHING, let_friends_in, .help = "as host, let friends in with ssh alone",
     WHILE_WAITING},
    {0},
};
