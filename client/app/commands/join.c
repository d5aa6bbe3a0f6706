#include "client/app/commands/join.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/commands/create.h"
#include "client/app/commands/handlers.h"
#include "client/app/commands/start.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/config/profile.h"

static void offer_servers(struct app *app, const struct found *found, int count,
                          const char *command)
{
    struct page page = {0};
    buffer_add(&page.title, "Servers on this network");
    for (int i = 0; i < count; i++) {
        struct buffer line = {0};
        buffer_printf(&line, "%s ", command);
        net_write_address(&line, &(struct endpoint){.address = found[i].address});
        page_add(&page, line.bytes, "%s at %s", found[i].name, line.bytes + strlen(command) + 1);
        buffer_free(&line);
    }
    app->frontend.show_page(app->frontend.self, &page);
}

/* Connects if there is one server, and lets the user choose among several. */
static bool search_lan(struct app *app, const char *command, bool *has_connected)
{
    struct found found[MAX_FOUND];
    app_note(app, NOTE_PROGRESS, "Looking for a game on this network...");
    int count = discovery_find(found);
    if (count == 0)
        return app_refuse(app, "no game was found on this network. Have your friend run \"fiveline "
                               "host\"; if they have, type the join command that it shows. A "
                               "firewall must let port 5515 in, TCP and UDP");
    *has_connected = count == 1;
    if (count == 1)
        return net_open_remote(app, &(struct endpoint){.address = found[0].address});
    offer_servers(app, found, count, command);
    return true;
}

static bool enter(struct app *app, const struct options *options, int64_t id)
{
    const struct lobby *known = model_lobby(&app->model, id);
    bool watches = options->mode == MODE_WATCH;
    if (known && (known->my_seats || watches)) {
        view_show_lobby(app, id);
        return true;
    }
    const char *code = options->values[OPTION_CODE];
    const char *symbol = create_symbol(app, options);
    struct buffer keys = {0};
    buffer_add(&keys, code ? " code=" : "");
    for (const char *letter = code; letter && *letter; letter++)
        buffer_add_bytes(&keys, letter, *letter != ' ');
    bool has_entered =
        app_ask(app, "%s %" PRId64 "%s%s%s", watches ? "WATCH" : "JOIN", id, keys.bytes,
                symbol && !watches ? " symbol=" : "", symbol && !watches ? symbol : "");
    if (has_entered)
        view_show_lobby(app, id);
    else if (app->problem.code == ERROR_NO_LOBBY)
        problem_describe(&app->problem, ERROR_NO_LOBBY,
                         "there is no lobby %" PRId64 "; leave the number out to find an open one",
                         id);
    struct lobby *lobby = view_lobby(app);
    /* A spectator is not told the code, and needs it again after a reconnect. */
    if (has_entered && lobby && code && !*lobby->code)
        snprintf(lobby->code, sizeof lobby->code, "%s", keys.bytes + strlen(" code="));
    buffer_free(&keys);
    return has_entered;
}

/* An unfinished game of the user's against people, or 0. */
static int64_t find_own_game(const struct model *model)
{
    for (int i = model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = model->lobbies[i];
        if (lobby->my_seats && lobby->state != LOBBY_OVER && lobby_count_others(lobby, SEAT_HUMAN))
            return lobby->id;
    }
    return 0;
}

/* How many listed lobbies are in that state; *id is one of them. */
static int count_listed(const struct model *model, enum lobby_state state, int64_t *id)
{
    int count = 0;
    for (int i = 0; i < model->listed_count; i++) {
        if (model->listed[i].state != state)
            continue;
        *id = model->listed[i].id;
        count++;
    }
    return count;
}

static bool choose_lobby(struct app *app, const struct options *options)
{
    bool joins = options->mode == MODE_JOIN;
    int64_t id = joins ? find_own_game(&app->model) : 0;
    if (id && id != app->view.lobby)
        return enter(app, options, id);
    if (options->values[OPTION_CODE])
        return refuse(&app->problem, ERROR_BAD_OPTION, "a code needs its lobby's number too");
    view_leave(app);
    if (!view_list_lobbies(app))
        return false;
    int count = joins ? 0 : count_listed(&app->model, LOBBY_PLAYING, &id);
    if (count == 0)
        count = count_listed(&app->model, LOBBY_WAITING, &id);
    if (count == 1)
        return enter(app, options, id);
    app_note(app, NOTE_ANSWER,
             count > 1 ? "There are several lobbies: choose one."
             : joins   ? "No lobby is waiting for a player just now."
                       : "No game is being played just now.");
    return true;
}

bool join_start(struct app *app, const struct options *options)
{
    struct endpoint endpoint;
    bool has_connected = true;
    if (options->values[OPTION_SERVER]) {
        if (!options_endpoint(options, &endpoint, &app->problem) ||
            !net_open_remote(app, &endpoint))
            return false;
    } else if (app->net.kind <= SERVER_PRIVATE) {
        if (!search_lan(app, options->mode == MODE_JOIN ? "/join" : "/watch", &has_connected))
            return false;
    }
    if (!has_connected)
        return true;
    start_tidy(app);
    return options->lobby ? enter(app, options, options->lobby) : choose_lobby(app, options);
}

bool join_sit(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_JOIN, arguments);
}

bool join_watch(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_WATCH, arguments);
}

bool join_connect(struct app *app, const char *arguments)
{
    struct buffer where = {0};
    struct buffer text = {0};
    bool is_there =
        dispatch_argument(app, arguments, "Which server? HOST, HOST:PORT or tls://HOST", &where);
    buffer_printf(&text, "server=%s", buffer_text(&where));
    is_there = is_there && start_typed(app, MODE_MENU, text.bytes);
    if (is_there)
        profile_set("server", where.bytes);
    buffer_free(&where);
    buffer_free(&text);
    return is_there;
}

bool join_disconnect(struct app *app, const char *arguments)
{
    (void)arguments;
    if (!net_open_private(app))
        return false;
    view_leave(app);
    start_tidy(app);
    return true;
}

bool join_lan(struct app *app, const char *arguments)
{
    (void)arguments;
    bool has_connected = false;
    if (!search_lan(app, "/connect", &has_connected))
        return false;
    if (has_connected) {
        view_leave(app);
        start_tidy(app);
    }
    return true;
}
