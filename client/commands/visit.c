#include "client/commands/visit.h"

#include <inttypes.h>
#include <string.h>

#include "client/commands/create.h"
#include "client/commands/handlers.h"
#include "client/commands/start.h"
#include "client/home/profile.h"
#include "client/session/connection.h"
#include "client/session/view.h"

static void offer_servers(struct session *session, const struct found *found, int count,
                          const char *command)
{
    struct page page = {0};
    buffer_add(&page.title, "Servers on this network");
    for (int i = 0; i < count; i++) {
        struct buffer line = {0};
        buffer_printf(&line, "%s ", command);
        connection_write_address(&line, &(struct endpoint){.address = found[i].address});
        page_add(&page, line.bytes, "%s at %s", found[i].name, line.bytes + strlen(command) + 1);
        buffer_free(&line);
    }
    session->front.show_page(session->front.self, &page);
}

/* Connects if there is one server, and lets the user choose among several. */
static bool search_lan(struct session *session, const char *command, bool *has_connected)
{
    struct found found[MAX_FOUND];
    session_note(session, NOTE_PROGRESS, "Looking for a game on this network...");
    int count = discovery_find(found);
    if (count == 0)
        return session_refuse(session,
                              "no game was found on this network. Have your friend run \"fiveline "
                              "host\"; if they have, type the join command that it shows. A "
                              "firewall must let port 5515 in, TCP and UDP");
    *has_connected = count == 1;
    if (count == 1)
        return connection_open_remote(session, &(struct endpoint){.address = found[0].address});
    offer_servers(session, found, count, command);
    return true;
}

static bool enter(struct session *session, const struct options *options, int64_t id)
{
    const struct table *known = model_table(&session->model, id);
    bool watches = options->mode == MODE_WATCH;
    if (known && (known->my_seats || watches)) {
        view_show_lobby(session, id);
        return true;
    }
    const char *code = options->values[OPTION_CODE];
    const char *symbol = create_symbol(session, options);
    struct buffer keys = {0};
    buffer_add(&keys, code ? " code=" : "");
    for (const char *letter = code; letter && *letter; letter++)
        buffer_add_bytes(&keys, letter, *letter != ' ');
    bool has_entered =
        session_ask(session, "%s %" PRId64 "%s%s%s", watches ? "WATCH" : "JOIN", id, keys.bytes,
                    symbol && !watches ? " symbol=" : "", symbol && !watches ? symbol : "");
    if (has_entered)
        view_show_lobby(session, id);
    else if (session->problem.code == ERROR_NO_LOBBY)
        problem_describe(&session->problem, ERROR_NO_LOBBY,
                         "there is no lobby %" PRId64 "; leave the number out to find an open one",
                         id);
    struct table *table = view_lobby(session);
    /* A spectator is not told the code, and needs it again after a reconnect. */
    if (has_entered && table && code && !*table->code)
        snprintf(table->code, sizeof table->code, "%s", keys.bytes + strlen(" code="));
    buffer_free(&keys);
    return has_entered;
}

/* An unfinished game of the user's against people, or 0. */
static int64_t find_own_game(const struct model *model)
{
    for (int i = model->table_count - 1; i >= 0; i--) {
        const struct table *table = model->tables[i];
        if (table->my_seats && table->state != TABLE_OVER && table_count_others(table, SEAT_HUMAN))
            return table->id;
    }
    return 0;
}

/* How many listed lobbies are in that state; *id is one of them. */
static int count_listed(const struct model *model, enum table_state state, int64_t *id)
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

static bool choose_lobby(struct session *session, const struct options *options)
{
    bool joins = options->mode == MODE_JOIN;
    int64_t id = joins ? find_own_game(&session->model) : 0;
    if (id && id != session->view.lobby)
        return enter(session, options, id);
    if (options->values[OPTION_CODE])
        return refuse(&session->problem, ERROR_BAD_OPTION, "a code needs its lobby's number too");
    view_leave(session);
    if (!view_list_lobbies(session))
        return false;
    int count = joins ? 0 : count_listed(&session->model, TABLE_PLAYING, &id);
    if (count == 0)
        count = count_listed(&session->model, TABLE_WAITING, &id);
    if (count == 1)
        return enter(session, options, id);
    session_note(session, NOTE_ANSWER,
                 count > 1 ? "There are several lobbies: choose one."
                 : joins   ? "No lobby is waiting for a player just now."
                           : "No game is being played just now.");
    return true;
}

bool visit(struct session *session, const struct options *options)
{
    struct endpoint endpoint;
    bool has_connected = true;
    if (options->values[OPTION_SERVER]) {
        if (!options_endpoint(options, &endpoint, &session->problem) ||
            !connection_open_remote(session, &endpoint))
            return false;
    } else if (session->connection.kind <= SERVER_PRIVATE) {
        if (!search_lan(session, options->mode == MODE_JOIN ? "/join" : "/watch", &has_connected))
            return false;
    }
    if (!has_connected)
        return true;
    start_tidy(session);
    return options->lobby ? enter(session, options, options->lobby)
                          : choose_lobby(session, options);
}

bool visit_join(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_JOIN, arguments);
}

bool visit_watch(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_WATCH, arguments);
}

bool visit_connect(struct session *session, const char *arguments)
{
    struct buffer where = {0};
    struct buffer text = {0};
    bool is_there = commands_argument(session, arguments,
                                      "Which server? HOST, HOST:PORT or tls://HOST", &where);
    buffer_printf(&text, "server=%s", buffer_text(&where));
    is_there = is_there && start_typed(session, MODE_MENU, text.bytes);
    if (is_there)
        profile_set("server", where.bytes);
    buffer_free(&where);
    buffer_free(&text);
    return is_there;
}

bool visit_disconnect(struct session *session, const char *arguments)
{
    (void)arguments;
    if (!connection_open_private(session))
        return false;
    view_leave(session);
    start_tidy(session);
    return true;
}

bool visit_lan(struct session *session, const char *arguments)
{
    (void)arguments;
    bool has_connected = false;
    if (!search_lan(session, "/connect", &has_connected))
        return false;
    if (has_connected) {
        view_leave(session);
        start_tidy(session);
    }
    return true;
}
