#include "client/commands/start.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "client/commands/handlers.h"
#include "client/commands/records.h"
#include "client/commands/visit.h"
#include "client/model/fields.h"
#include "client/session/connection.h"
#include "client/session/sign_in.h"
#include "client/session/view.h"
#include "client/words/describe.h"
#include "common/base/memory.h"
#include "common/protocol/protocol.h"

enum { GUEST_NAME_TRIES = 20 };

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

static void write_invitation(struct session *session, const struct table *table)
{
    const struct connection *connection = &session->connection;
    struct buffer *out = &session->invitation;
    struct endpoint endpoint = connection->endpoint;
    struct address *address = &endpoint.address;
    if (!*address->host)
        discovery_own_host(address->host, sizeof address->host);
    buffer_clear(out);
    buffer_add(out, "fiveline join ");
    connection_write_address(out, &endpoint);
    if (connection->kind == SERVER_REMOTE || *table->code)
        buffer_printf(out, " %" PRId64, table->id);
    if (*table->code)
        buffer_printf(out, " --code %s", table->code);
    if (*endpoint.fingerprint)
        buffer_printf(out, " --fingerprint %s", endpoint.fingerprint);
}

static void show_own_lobby(struct session *session, int64_t id, bool invites)
{
    view_show_lobby(session, id);
    const struct table *table = view_lobby(session);
    if (table && invites && session->connection.kind != SERVER_PRIVATE)
        write_invitation(session, table);
}

static bool add_ais(struct session *session, const struct options *options, int count)
{
    struct buffer keys = {0};
    options_write(&keys, options, OPTION_LEVEL, OPTION_ENGINE);
    bool are_added = true;
    for (int i = 0; are_added && i < count; i++)
        are_added =
            session_ask(session, "ADDAI %" PRId64 "%s", session->view.lobby, buffer_text(&keys));
    buffer_free(&keys);
    return are_added;
}

/* The name for that seat in --names; false if the list is shorter. */
static bool find_name(const struct options *options, int seat, char *name)
{
    const char *names = options->values[OPTION_NAMES] ? options->values[OPTION_NAMES] : "";
    for (int i = 1; *(names += strspn(names, ", ")); i++) {
        int length = (int)strcspn(names, ", ");
        if (i == seat)
            return snprintf(name, NAME_BYTES, "%.*s", length, names) > 0;
        names += length;
    }
    return false;
}

static bool add_guest(struct session *session, const struct options *options, int seat)
{
    char base[NAME_BYTES] = "player";
    int first = find_name(options, seat, base) ? 1 : seat;
    for (int number = first; number < first + GUEST_NAME_TRIES; number++) {
        char name[NAME_BYTES];
        sign_in_numbered_name(name, base, number);
        if (session_ask(session, "JOIN %" PRId64 " guest=%s", session->view.lobby, name))
            return true;
        if (session->problem.code != ERROR_NAME_TAKEN)
            break;
    }
    return false;
}

static bool fill_seats(struct session *session, const struct options *options, int players)
{
    if (options->mode == MODE_AI || options->mode == MODE_DEMO)
        return add_ais(session, options, players - (options->mode == MODE_AI));
    for (int seat = 2; options->mode == MODE_LOCAL && seat <= players; seat++)
        if (!add_guest(session, options, seat))
            return false;
    return add_ais(session, options, options_number(options, OPTION_AIS, 0));
}

static bool write_create(struct session *session, struct options *options, struct buffer *out)
{
    struct points moves = {0};
    if (options->values[OPTION_FROM] && !records_read_start(options, &moves, &session->problem))
        return false;
    const char *as = options->values[OPTION_AS];
    const char *symbol = options->values[OPTION_SYMBOL] ? options->values[OPTION_SYMBOL]
                                                        : session->options->values[OPTION_SYMBOL];
    buffer_add(out, options->mode == MODE_DEMO ? "CREATE sit=no" : "CREATE");
    options_write(out, options, 0, LAST_CREATE_OPTION);
    if (as && strcasecmp(as, "random") != 0)
        buffer_printf(out, " first=%d",
                      strcasecmp(as, "black") == 0
                          ? 1
                          : options_number(options, OPTION_PLAYERS, MIN_PLAYERS));
    if (symbol && options->mode != MODE_DEMO)
        buffer_printf(out, " symbol=%s", symbol);
    if (moves.count > 0)
        buffer_add(out, " moves=");
    points_write(out, moves.items, moves.count);
    points_free(&moves);
    return true;
}

static bool create(struct session *session, const struct options *options, const char *command)
{
    if (!session_ask(session, "%s", command))
        return false;
    show_own_lobby(session, field_number(&session->reply.line, "lobby", INT64_MAX),
                   options->mode == MODE_HOST || options->mode == MODE_NEW);
    const struct table *table = view_lobby(session);
    if (!table)
        return session_refuse(session, "the server did not describe the lobby");
    if (fill_seats(session, options, table->settings.rules.players))
        return true;
    view_leave(session);
    return false;
}

bool start_game(struct session *session, struct options *options)
{
    struct buffer command = {0};
    bool has_begun =
        write_create(session, options, &command) && create(session, options, command.bytes);
    buffer_free(&command);
    return has_begun;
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
        if (table->my_seats && table->state != TABLE_OVER &&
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
        show_own_lobby(session, id, is_shared);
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
    if (is_first && options->mode == MODE_LOCAL)
        find_name(options, 1, session->identity.wanted);
    /* A record is read first, so that a bad one starts no server. */
    struct buffer command = {0};
    bool has_begun = write_create(session, options, &command) && go_to_server(session, options);
    if (has_begun)
        start_tidy(session);
    bool has_arrived = is_first || (options->mode == MODE_HOST && before != SERVER_HOSTED);
    if (has_begun && !(has_arrived && resume_unfinished(session, options)))
        has_begun = !session->is_done && create(session, options, command.bytes);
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
    show_own_lobby(session, id, true);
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
