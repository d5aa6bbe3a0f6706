#include "client/app/commands/connect.h"

bool connect_to(struct command *command, const struct destination *destination, command_step *next,
                struct problem *problem)
{
    struct app *app = command->app;
    bool is_remote = destination->kind == SERVER_REMOTE;
    if (is_remote && app->net.presence == ONLINE &&
        endpoint_equal(&app->net.connector.endpoint, &destination->endpoint))
        return next(command, problem);
    view_leave_server(&app->view);
    net_open(&app->net, destination, command_await(command, next));
    return true;
}

bool connect_to_named(struct command *command, command_step *next, struct problem *problem)
{
    struct destination destination = {.kind = SERVER_REMOTE};
    return options_endpoint(&command->options, &destination.endpoint, problem) &&
           connect_to(command, &destination, next, problem);
}

bool connect_again(struct command *command, command_step *next, struct problem *problem)
{
    struct app *app = command->app;
    if (net_kind(&app->net) == SERVER_NONE)
        return next(command, problem);
    view_leave_server(&app->view);
    net_reopen(&app->net, command_await(command, next));
    return true;
}

bool connect_if_need_be(struct command *command, command_step *next, struct problem *problem)
{
    const struct net *net = &command->app->net;
    if (net_kind(net) == SERVER_NONE)
        return connect_to(command, &(struct destination){.kind = SERVER_PRIVATE}, next, problem);
    return net->presence == OFFLINE ? connect_again(command, next, problem)
                                    : next(command, problem);
}

bool connect_show_menu(struct command *command, struct problem *problem)
{
    (void)problem;
    view_leave(&command->app->view);
    view_quit_finished(&command->app->view);
    return true;
}
