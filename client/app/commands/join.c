#include "client/app/commands/join.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/create.h"
#include "client/app/commands/table.h"
#include "client/app/menu.h"
#include "client/config/profile.h"
#include "common/base/number.h"

struct server_choice {
    struct lan_search search;
    const char *row_command; /* for each of several servers */
    command_step *if_one;
    command_step *if_none;
};

static void offer_servers(struct frontend *frontend, const struct server_choice *choice)
{
    struct page page = {0};
    buffer_add(&page.title, "Servers on this network");
    for (int i = 0; i < choice->search.count; i++) {
        const struct found *found = &choice->search.found[i];
        struct buffer line = {0};
        buffer_printf(&line, "%s ", choice->row_command);
        size_t start = line.length;
        endpoint_write(&line, &(struct endpoint){.address = found->address});
        page_add(&page, line.bytes, "%s at %s", found->name, line.bytes + start);
        buffer_free(&line);
    }
    frontend_show_page(frontend, &page);
}

static bool choose_server(struct command *command, struct problem *problem)
{
    const struct server_choice *choice = command->state;
    if (choice->search.count == 0) {
        command->otherwise = choice->if_none;
        return refuse(problem, ERROR_NOT_FOUND,
                      "no game was found on this network. Have your friend run \"fiveline host\"; "
                      "if they have, type the join command that it shows. A firewall must let port "
                      "5515 in, TCP and UDP");
    }
    if (choice->search.count > 1 && command->is_fatal && options_run_once(&command->options))
        return refuse(problem, ERROR_NOT_FOUND,
                      "there are several servers on this network; name one with --server");
    if (choice->search.count > 1) {
        offer_servers(&command->app->frontend, choice);
        return true;
    }
    const struct destination only = {SERVER_REMOTE,
                                     .endpoint.address = choice->search.found[0].address};
    return connect_to(command, &only, choice->if_one, problem);
}

static void release_choice(void *state)
{
    struct server_choice *choice = state;
    lan_search_end(&choice->search);
}

/* Connects and goes on if there is one server, and lets the user choose among several. */
static bool search_lan(struct command *command, const char *row_command, command_step *if_one,
                       struct problem *problem)
{
    /* A guest's one server needs no finding. */
    if (command->options.guest)
        return connect_if_need_be(command, if_one, problem);
    struct server_choice *choice = command_keep(command, sizeof *choice, release_choice);
    choice->row_command = row_command;
    choice->if_one = if_one;
    choice->if_none = command->otherwise;
    lan_search_start(&choice->search, command->app->base, command_await(command, choose_server));
    frontend_note(&command->app->frontend, NOTE_PROGRESS, "Looking for a game on this network...");
    return true;
}

static bool show_entered(struct command *command, struct problem *problem)
{
    (void)problem;
    const char *code = command->options.values[OPTION_CODE];
    view_show_lobby(&command->app->view, command->options.lobby);
    struct lobby *lobby = view_lobby(&command->app->view);
    /* A spectator is not told the code, and needs it again after a reconnect. */
    if (lobby && code && !*lobby->code)
        snprintf(lobby->code, sizeof lobby->code, "%s", code);
    return true;
}

static bool explain_refusal(struct command *command, struct problem *problem)
{
    if (problem->code != ERROR_NO_LOBBY)
        return false;
    return refuse(problem, ERROR_NO_LOBBY,
                  "there is no lobby %" PRId64 "; leave the number out to find an open one",
                  command->options.lobby);
}

static void remove_spaces(char *text)
{
    char *kept = text;
    for (; *text; text++)
        if (*text != ' ')
            *kept++ = *text;
    *kept = '\0';
}

bool join_enter(struct command *command, int64_t id, struct problem *problem)
{
    const struct lobby *known = model_lobby(&command->app->model, id);
    bool watches = command->options.mode == MODE_WATCH;
    if (known && (known->my_seats || watches)) {
        view_show_lobby(&command->app->view, id);
        return true;
    }
    char *code = command->options.values[OPTION_CODE];
    const char *symbol = watches ? NULL : create_symbol(command);
    if (code)
        remove_spaces(code);
    command->options.lobby = id;
    command->otherwise = explain_refusal;
    return command_request(command, show_entered, problem, "%s %" PRId64 "%s%s%s%s",
                           watches ? "WATCH" : "JOIN", id, code ? " code=" : "", code ? code : "",
                           symbol ? " symbol=" : "", symbol ? symbol : "");
}

int64_t join_find_own_game(const struct model *model)
{
    for (int i = model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = model->lobbies[i];
        if (lobby->my_seats && lobby->state != LOBBY_OVER && lobby_count_others(lobby, SEAT_HUMAN))
            return lobby->id;
    }
    return 0;
}

static bool choose_listed(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    int64_t id = 0;
    app->listing.purpose = command->options.mode == MODE_JOIN ? TO_JOIN : TO_WATCH;
    if (listing_count_suitable(&app->listing, &id) == 1)
        return join_enter(command, id, problem);
    struct buffer text = {0};
    listing_describe(&text, &app->listing);
    frontend_note(&app->frontend, NOTE_PLAY, "%s", text.bytes);
    buffer_free(&text);
    return true;
}

static bool choose_lobby(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    const struct options *options = &command->options;
    view_quit_finished(&app->view);
    if (options->lobby)
        return join_enter(command, options->lobby, problem);
    int64_t own = options->mode == MODE_JOIN ? join_find_own_game(&app->model) : 0;
    if (own && own != app->view.lobby)
        return join_enter(command, own, problem);
    if (options->values[OPTION_CODE])
        return refuse(problem, ERROR_BAD_OPTION, "a code needs its lobby's number too");
    view_leave(&app->view);
    hall_close(&app->hall);
    if (options->values[OPTION_BEST]) {
        app->best_game = (struct best_game){.view = &app->view, .wanted = app->best_game.wanted};
        app->listing.purpose = TO_WATCH_BEST;
        return true;
    }
    return listing_load(&app->listing, true, command_await(command, choose_listed), problem);
}

bool join_reach(struct command *command, const char *row_command, command_step *next,
                struct problem *problem)
{
    if (command->options.values[OPTION_SERVER])
        return connect_to_named(command, next, problem);
    if (net_is_shared(&command->app->net))
        return next(command, problem);
    return search_lan(command, row_command, next, problem);
}

bool join_start(struct command *command, struct problem *problem)
{
    return join_reach(command, command->options.mode == MODE_JOIN ? "/join" : "/watch",
                      choose_lobby, problem);
}

static bool join(struct command *command, struct problem *problem)
{
    return options_parse_text(&command->options, MODE_JOIN, command->arguments, problem) &&
           join_start(command, problem);
}

static bool watch(struct command *command, struct problem *problem)
{
    return options_parse_text(&command->options, MODE_WATCH, command->arguments, problem) &&
           join_start(command, problem);
}

static bool resume_game(struct command *command, struct problem *problem)
{
    const char *number = command->arguments;
    int64_t id = 0;
    number_parse(number + (*number == '#'), 1, INT64_MAX, &id);
    if (!model_lobby(&command->app->model, id))
        return refuse(problem, ERROR_NO_LOBBY, "you have no game in lobby %s", number);
    view_show_lobby(&command->app->view, id);
    view_invite(&command->app->view);
    return true;
}

static bool show_lobbies(struct command *command, struct problem *problem)
{
    (void)problem;
    struct page page = {0};
    menu_build_lobbies(&command->app->listing, command->app->frontend.type->shows_board, &page);
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

static bool list_lobbies(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    return listing_load(&app->listing, !view_lobby(&app->view),
                        command_await(command, show_lobbies), problem);
}

static bool find_servers(struct command *command, struct problem *problem)
{
    return search_lan(command, "/connect", connect_show_menu, problem);
}

static bool remember_server(struct command *command, struct problem *problem)
{
    profile_set("server", command->arguments);
    if (command->options.mode == MODE_MENU)
        return connect_show_menu(command, problem);
    view_quit_finished(&command->app->view);
    return create_lobby(command, problem);
}

/* As on the command line, a game's options can only mean a game against the AI. */
static bool take_server(struct command *command, struct problem *problem)
{
    struct buffer text = {0};
    buffer_printf(&text, "server=%s", command->arguments);
    bool is_sound = options_parse_text(&command->options, MODE_MENU, text.bytes, problem) &&
                    (command->options.mode == MODE_MENU || create_prepare(command, problem));
    buffer_free(&text);
    return is_sound && connect_to_named(command, remember_server, problem);
}

static bool connect_typed(struct command *command, struct problem *problem)
{
    return command_need_arguments(command, take_server,
                                  "Which server? HOST, HOST:PORT or tls://HOST", problem);
}

static bool disconnect(struct command *command, struct problem *problem)
{
    return connect_to(command, &(struct destination){.kind = SERVER_PRIVATE}, connect_show_menu,
                      problem);
}

const struct command_row JOIN_COMMANDS[] = {
    {"join", "[HOST] [LOBBY]", NEEDS_NOTHING, join, .help = "sit down; add code=CODE if private",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {"watch", "[HOST] [LOBBY]", NEEDS_NOTHING, watch,
     .help = "be a spectator; with --best, of game after game", WHILE_WAITING | OPEN_TO_GUESTS},
    {"resume", "LOBBY", NEEDS_SERVER, resume_game, .help = "go back to a game of yours",
     OPEN_TO_GUESTS},
    {"list", "", NEEDS_SERVER, list_lobbies, .help = "list the lobbies", OPEN_TO_GUESTS},
    {"lan", "", NEEDS_NOTHING, find_servers, .help = "find servers on the LAN"},
    {"connect", "[HOST]", NEEDS_NOTHING, connect_typed, .help = "go to another server"},
    {"disconnect", "", NEEDS_NOTHING, disconnect, .help = "go back to this computer's games"},
    {0},
};
