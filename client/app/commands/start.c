#include "client/app/commands/start.h"

#include <inttypes.h>

#include "client/app/commands/create.h"
#include "client/app/commands/handlers.h"
#include "client/app/commands/join.h"
#include "client/app/commands/records.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/model/fields.h"
#include "client/present/describe.h"
#include "common/protocol/protocol.h"

void start_tidy(struct app *app)
{
    for (int i = app->model.lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = app->model.lobbies[i];
        if (lobby->state != LOBBY_OVER || lobby->id == app->view.lobby)
            continue;
        struct buffer outcome = {0};
        describe_outcome(&outcome, lobby);
        if (lobby_count_others(lobby, SEAT_AI) == 0 && lobby_my_seat(lobby) != NO_SEAT)
            app_note(app, NOTE_NEWS, "Your game in lobby %" PRId64 " has ended. %s", lobby->id,
                     outcome.bytes);
        buffer_free(&outcome);
        app_send(app, "LEAVE %" PRId64, lobby->id);
        model_forget_lobby(&app->model, lobby->id);
    }
}

/* The newest unfinished game of the kind that this mode starts. */
static const struct lobby *find_unfinished(const struct app *app, enum mode mode)
{
    const struct lobby *found = NULL;
    for (int i = 0; i < app->model.lobby_count; i++) {
        const struct lobby *lobby = app->model.lobbies[i];
        int others = lobby_count_others(lobby, SEAT_HUMAN) + lobby_count_others(lobby, SEAT_EMPTY);
        enum mode kind = others > 0                           ? MODE_HOST
                         : lobby_count_others(lobby, SEAT_AI) ? MODE_AI
                                                              : MODE_LOCAL;
        if (lobby->my_seats && lobby->state != LOBBY_OVER && !lobby_is_untouched(lobby) &&
            kind == (mode == MODE_NEW ? MODE_HOST : mode) && (!found || lobby->id > found->id))
            found = lobby;
    }
    return found;
}

/* Other people are waiting in a game of theirs, so that is resumed without a question. */
static bool resume_unfinished(struct app *app, const struct options *options)
{
    const struct lobby *lobby = find_unfinished(app, options->mode);
    if (!lobby || options->values[OPTION_FROM])
        return false;
    int64_t id = lobby->id;
    bool is_shared = options->mode == MODE_HOST || options->mode == MODE_NEW;
    if (is_shared && lobby_count_others(lobby, SEAT_HUMAN) == 0) {
        app_send(app, "LEAVE %" PRId64, id);
        model_forget_lobby(&app->model, id);
        return false;
    }
    struct buffer game = {0};
    describe_settings(&game, &lobby->settings);
    bool resumes = is_shared || (!app->frontend.is_scripted &&
                                 app_confirm(app, "Resume your game of %s, at move %d?", game.bytes,
                                             lobby->ply));
    buffer_free(&game);
    if (resumes)
        create_show_lobby(app, id, is_shared);
    return resumes;
}

static bool go_to_server(struct app *app, const struct options *options)
{
    struct endpoint endpoint = {.address.port = DEFAULT_PORT};
    const char *listen = options->values[OPTION_LISTEN];
    if (options->values[OPTION_SERVER])
        return options_endpoint(options, &endpoint, &app->problem) &&
               net_open_remote(app, &endpoint);
    if (options->mode == MODE_HOST && (listen || app->net.kind != SERVER_HOSTED))
        return (!listen || address_parse(listen, DEFAULT_PORT, &endpoint.address, &app->problem)) &&
               net_open_hosted(app, &endpoint.address);
    if (options->mode == MODE_NEW && app->net.kind <= SERVER_PRIVATE)
        return refuse(&app->problem, ERROR_BAD_OPTION,
                      "a new lobby needs a server: give --server, or use host for the LAN");
    return net_ensure(app);
}

static bool start_playing(struct app *app, struct options *options)
{
    bool is_first = app->net.kind == SERVER_NONE && !view_shown(app);
    enum server_kind before = app->net.kind;

    /* A record is read first, so that a bad one starts no server. */
    struct buffer command = {0};
    bool has_begun = create_write_command(app, options, &command) && go_to_server(app, options);
    if (has_begun)
        start_tidy(app);
    bool has_arrived = is_first || (options->mode == MODE_HOST && before != SERVER_HOSTED);
    if (has_begun && !(has_arrived && resume_unfinished(app, options)))
        has_begun = !app->is_done && create_lobby(app, options, command.bytes);
    buffer_free(&command);
    return has_begun;
}

bool start(struct app *app, struct options *options)
{
    if (options->mode == MODE_JOIN || options->mode == MODE_WATCH)
        return join_start(app, options);
    if (options->mode == MODE_REPLAY)
        return (!options->values[OPTION_SERVER] || go_to_server(app, options)) &&
               records_open_file(app, options);
    if (options->mode != MODE_MENU)
        return start_playing(app, options);
    if (!go_to_server(app, options))
        return false;
    view_leave(app);
    start_tidy(app);
    return true;
}

bool start_typed(struct app *app, enum mode mode, const char *arguments)
{
    struct options options = {0};
    bool has_begun =
        options_parse_text(&options, mode, arguments, &app->problem) && start(app, &options);
    options_release(&options);
    return has_begun;
}

bool start_ai(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_AI, arguments);
}

bool start_local(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_LOCAL, arguments);
}

bool start_demo(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_DEMO, arguments);
}

bool start_host(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_HOST, arguments);
}

bool start_new(struct app *app, const char *arguments)
{
    return start_typed(app, MODE_NEW, arguments);
}

bool start_resume(struct app *app, const char *arguments)
{
    int64_t id = 0;
    number_parse(arguments + (*arguments == '#'), 1, INT64_MAX, &id);
    if (!model_lobby(&app->model, id))
        return app_refuse(app, "you have no game in lobby %s", arguments);
    create_show_lobby(app, id, true);
    return true;
}

/* How many others are in a game on the server that we host. */
static int count_guests_playing(struct app *app)
{
    int count = 0;
    int64_t after = 0;
    while (app->net.kind == SERVER_HOSTED && app->net.local.pid > 0 &&
           app_ask(app, after ? "WHO after=%" PRId64 : "WHO", after)) {
        char *rest = app->reply.lines.bytes;
        for (char *text; (text = strsep(&rest, "\n"));) {
            struct line line;
            count += line_parse(&line, text, strlen(text), &app->problem) &&
                     field_is(&line, "playing", "yes") &&
                     !field_is(&line, "name", app->identity.name);
        }
        int64_t next = field_number(&app->reply.line, "next", INT64_MAX);
        if (next <= after)
            break;
        after = next;
    }
    return count;
}

bool start_quit(struct app *app, const char *arguments)
{
    (void)arguments;
    int guests = count_guests_playing(app);
    if (guests > 0 && app->frontend.is_scripted) {
        app_note(app, NOTE_NEWS, "The server stays up until the others have left.");
        app->net.local.pid = 0;
    } else if (guests > 0 &&
               !app_confirm(app, "Quitting stops the server, where %d %s playing. Quit?", guests,
                            guests == 1 ? "other is" : "others are")) {
        return true;
    }
    app->is_done = true;
    return true;
}

void start_wind_up(struct app *app)
{
    /* After a signal nobody was asked, so the server stays for as long as anyone uses it. */
    struct local_server hosted = app->net.local;
    bool stops = app->net.kind == SERVER_HOSTED && !app->signal;
    net_close(app);
    if (stops)
        local_server_stop(&hosted);
}
