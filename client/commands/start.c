#include "client/commands/start.h"

#include <inttypes.h>

#include "client/commands/create.h"
#include "client/commands/handlers.h"
#include "client/commands/records.h"
#include "client/commands/visit.h"
#include "client/model/fields.h"
#include "client/session/connection.h"
#include "client/session/view.h"
#include "client/words/describe.h"
#include "common/protocol/protocol.h"

void start_tidy(struct session *session)
{
    for (int i = session->model.table_count - 1; i >= 0; i--) {
        const struct table *table = session->model.tables[i];
        if (table->state != TABLE_OVER || table->id == session->view.lobby)
            continue;
        struct buffer outcome = {0};
        describe_outcome(&outcome, table);
        if (table_count_others(table, SEAT_AI) == 0 && table_my_seat(table) != NO_SEAT)
            session_note(session, NOTE_NEWS, "Your game in lobby %" PRId64 " has ended. %s",
                         table->id, outcome.bytes);
        buffer_free(&outcome);
        session_send(session, "LEAVE %" PRId64, table->id);
        model_forget_table(&session->model, table->id);
    }
}

/* The newest unfinished game of the kind that this mode starts. */
static const struct table *find_unfinished(const struct session *session, enum mode mode)
{
    const struct table *found = NULL;
    for (int i = 0; i < session->model.table_count; i++) {
        const struct table *table = session->model.tables[i];
        int others = table_count_others(table, SEAT_HUMAN) + table_count_others(table, SEAT_EMPTY);
        enum mode kind = others > 0                           ? MODE_HOST
                         : table_count_others(table, SEAT_AI) ? MODE_AI
                                                              : MODE_LOCAL;
        if (table->my_seats && table->state != TABLE_OVER && !table_is_untouched(table) &&
            kind == (mode == MODE_NEW ? MODE_HOST : mode) && (!found || table->id > found->id))
            found = table;
    }
    return found;
}

/* Other people are waiting in a game of theirs, so that is resumed without a question. */
static bool resume_unfinished(struct session *session, const struct options *options)
{
    const struct table *table = find_unfinished(session, options->mode);
    if (!table || options->values[OPTION_FROM])
        return false;
    int64_t id = table->id;
    bool is_shared = options->mode == MODE_HOST || options->mode == MODE_NEW;
    if (is_shared && table_count_others(table, SEAT_HUMAN) == 0) {
        session_send(session, "LEAVE %" PRId64, id);
        model_forget_table(&session->model, id);
        return false;
    }
    struct buffer game = {0};
    describe_settings(&game, &table->settings);
    bool resumes = is_shared || (!session->front.is_scripted &&
                                 session_confirm(session, "Resume your game of %s, at move %d?",
                                                 game.bytes, table->ply));
    buffer_free(&game);
    if (resumes)
        create_show_lobby(session, id, is_shared);
    return resumes;
}

static bool go_to_server(struct session *session, const struct options *options)
{
    struct endpoint endpoint = {.address.port = DEFAULT_PORT};
    const char *listen = options->values[OPTION_LISTEN];
    if (options->values[OPTION_SERVER])
        return options_endpoint(options, &endpoint, &session->problem) &&
               connection_open_remote(session, &endpoint);
    if (options->mode == MODE_HOST && (listen || session->connection.kind != SERVER_HOSTED))
        return (!listen ||
                address_parse(listen, DEFAULT_PORT, &endpoint.address, &session->problem)) &&
               connection_open_hosted(session, &endpoint.address);
    if (options->mode == MODE_NEW && session->connection.kind <= SERVER_PRIVATE)
        return refuse(&session->problem, ERROR_BAD_OPTION,
                      "a new lobby needs a server: give --server, or use host for the LAN");
    return connection_ensure(session);
}

static bool start_playing(struct session *session, struct options *options)
{
    bool is_first = session->connection.kind == SERVER_NONE && !view_table(session);
    enum server_kind before = session->connection.kind;

    /* A record is read first, so that a bad one starts no server. */
    struct buffer command = {0};
    bool has_begun =
        create_write_command(session, options, &command) && go_to_server(session, options);
    if (has_begun)
        start_tidy(session);
    bool has_arrived = is_first || (options->mode == MODE_HOST && before != SERVER_HOSTED);
    if (has_begun && !(has_arrived && resume_unfinished(session, options)))
        has_begun = !session->is_done && create_lobby(session, options, command.bytes);
    buffer_free(&command);
    return has_begun;
}

bool start(struct session *session, struct options *options)
{
    if (options->mode == MODE_JOIN || options->mode == MODE_WATCH)
        return visit(session, options);
    if (options->mode == MODE_REPLAY)
        return (!options->values[OPTION_SERVER] || go_to_server(session, options)) &&
               records_open_file(session, options);
    if (options->mode != MODE_MENU)
        return start_playing(session, options);
    if (!go_to_server(session, options))
        return false;
    view_leave(session);
    start_tidy(session);
    return true;
}

bool start_typed(struct session *session, enum mode mode, const char *arguments)
{
    struct options options = {0};
    bool has_begun = options_parse_text(&options, mode, arguments, &session->problem) &&
                     start(session, &options);
    options_free(&options);
    return has_begun;
}

bool start_ai(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_AI, arguments);
}

bool start_local(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_LOCAL, arguments);
}

bool start_demo(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_DEMO, arguments);
}

bool start_host(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_HOST, arguments);
}

bool start_new(struct session *session, const char *arguments)
{
    return start_typed(session, MODE_NEW, arguments);
}

bool start_resume(struct session *session, const char *arguments)
{
    int64_t id = 0;
    number_parse(arguments + (*arguments == '#'), 1, INT64_MAX, &id);
    if (!model_table(&session->model, id))
        return session_refuse(session, "you have no game in lobby %s", arguments);
    create_show_lobby(session, id, true);
    return true;
}

/* How many others are in a game on the server that we host. */
static int count_guests_playing(struct session *session)
{
    int count = 0;
    int64_t after = 0;
    while (session->connection.kind == SERVER_HOSTED && session->connection.local.pid > 0 &&
           session_ask(session, after ? "WHO after=%" PRId64 : "WHO", after)) {
        char *rest = session->reply.lines.bytes;
        for (char *text; (text = strsep(&rest, "\n"));) {
            struct line line;
            count += line_parse(&line, text, strlen(text), &session->problem) &&
                     field_is(&line, "playing", "yes") &&
                     !field_is(&line, "name", session->identity.name);
        }
        int64_t next = field_number(&session->reply.line, "next", INT64_MAX);
        if (next <= after)
            break;
        after = next;
    }
    return count;
}

bool start_quit(struct session *session, const char *arguments)
{
    (void)arguments;
    int guests = count_guests_playing(session);
    if (guests > 0 && session->front.is_scripted) {
        session_note(session, NOTE_NEWS, "The server stays up until the others have left.");
        session->connection.local.pid = 0;
    } else if (guests > 0 &&
               !session_confirm(session, "Quitting stops the server, where %d %s playing. Quit?",
                                guests, guests == 1 ? "other is" : "others are")) {
        return true;
    }
    session->is_done = true;
    return true;
}

void start_wind_up(struct session *session)
{
    /* After a signal nobody was asked, so the server stays for as long as anyone uses it. */
    struct local_server hosted = session->connection.local;
    bool stops = session->connection.kind == SERVER_HOSTED && !session->signal;
    connection_close(session);
    if (stops)
        local_server_stop(&hosted);
}
