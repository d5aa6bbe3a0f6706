#include "client/app/commands/quit.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/commands/connect.h"

static bool tidy(struct command *command, struct problem *problem)
{
    (void)problem;
    view_quit_finished(&command->app->view);
    return true;
}

static bool leave_board(struct command *command, struct problem *problem)
{
    command->app->listing.purpose = TO_BROWSE;
    if (!view_shown(&command->app->view))
        hall_close(&command->app->hall);
    view_leave(&command->app->view);
    return connect_if_need_be(command, tidy, problem);
}

static bool give_up_seat(struct command *command, struct problem *problem)
{
    view_give_up(&command->app->view);
    return leave_board(command, problem);
}

bool quit_to_menu(struct command *command, struct problem *problem)
{
    const struct lobby *lobby = view_lobby(&command->app->view);
    if (!lobby || !lobby_is_my_wait(lobby))
        return leave_board(command, problem);
    if (command->app->frontend.is_scripted)
        return give_up_seat(command, problem);
    command->otherwise = leave_board;
    return command_confirm(command, give_up_seat,
                           "Give up your seat? If not, you are called when the game begins.");
}

/* Of the others who are in a game on the server that the user hosts. */
struct head_count {
    int playing;
    int64_t after;
};

static bool end(struct command *command, struct problem *problem)
{
    (void)problem;
    command->app->ending.is_due = true;
    return true;
}

static bool mind_others(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    const struct head_count *count = command->state;
    if (count->playing > 0 && !app->frontend.is_scripted)
        return command_confirm(command, end,
                               "Quitting stops the server, where %d %s playing. Quit?",
                               count->playing, count->playing == 1 ? "other is" : "others are");
    if (count->playing > 0) {
        frontend_note(&app->frontend, NOTE_NEWS, "The server stays up until the others have left.");
        app->ending.leaves_server_up = true;
    }
    return end(command, problem);
}

static bool count_page(struct command *command, struct problem *problem)
{
    struct head_count *count = command->state;
    const struct hall *hall = &command->app->hall;
    bool is_at_tournament = hall_is_open(hall) && hall->tournament.state != LOBBY_OVER;
    const char *own_name = command->app->net.login.name;
    for (const struct message *row; (row = reply_take_row(command->reply, MESSAGE_ONLINE));)
        count->playing +=
            (row->online.is_playing || is_at_tournament) && strcmp(row->online.name, own_name) != 0;
    int64_t next = command->reply->ok.next;
    if (next <= count->after)
        return mind_others(command, problem);
    count->after = next;
    command->otherwise = mind_others;
    return command_request(command, count_page, problem, "WHO after=%" PRId64, next);
}

bool quit_program(struct command *command, struct problem *problem)
{
    const struct connector *connector = &command->app->net.connector;
    if (connector->kind != SERVER_HOSTED || connector->local.pid == 0)
        return end(command, problem);
    command_keep(command, sizeof(struct head_count), NULL);
    command->otherwise = mind_others;
    return command_request(command, count_page, problem, "WHO");
}
