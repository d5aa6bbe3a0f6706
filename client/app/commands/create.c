#include "client/app/commands/create.h"

#include <inttypes.h>
#include <strings.h>

#include "client/app/commands/records.h"
#include "client/app/login.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/model/fields.h"

enum { GUEST_NAME_TRIES = 20 };

static void write_invitation(struct app *app, const struct lobby *lobby)
{
    const struct net *net = &app->net;
    struct buffer *out = &app->invitation;
    struct endpoint endpoint = net->endpoint;
    struct address *address = &endpoint.address;
    if (!*address->host)
        discovery_own_host(address->host, sizeof address->host);
    buffer_clear(out);
    buffer_add(out, "fiveline join ");
    net_write_address(out, &endpoint);
    if (net->kind == SERVER_REMOTE || *lobby->code)
        buffer_printf(out, " %" PRId64, lobby->id);
    if (*lobby->code)
        buffer_printf(out, " --code %s", lobby->code);
    if (*endpoint.fingerprint)
        buffer_printf(out, " --fingerprint %s", endpoint.fingerprint);
}

void create_show_lobby(struct app *app, int64_t id, bool invites)
{
    view_show_lobby(app, id);
    const struct lobby *lobby = view_lobby(app);
    if (lobby && invites && app->net.kind != SERVER_PRIVATE)
        write_invitation(app, lobby);
}

static bool add_ais(struct app *app, const struct options *options, int count)
{
    struct buffer keys = {0};
    options_write(&keys, options, OPTION_LEVEL, OPTION_ENGINE);
    bool are_added = true;
    for (int i = 0; are_added && i < count; i++)
        are_added = app_ask(app, "ADDAI %" PRId64 "%s", app->view.lobby, buffer_text(&keys));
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

const char *create_symbol(const struct app *app, const struct options *options)
{
    const char *symbol = options->values[OPTION_SYMBOL];
    return symbol ? symbol : app->options->values[OPTION_SYMBOL];
}

/* Without --names, seat 1 is the user's and the others are player-2 and so on. */
static bool seat_at_keyboard(struct app *app, const struct options *options, int seat)
{
    const char *symbol = seat == 1 ? create_symbol(app, options) : NULL;
    char base[NAME_BYTES];
    snprintf(base, sizeof base, "%s", seat == 1 ? app->identity.name : "player");
    int first = find_name(options, seat, base) ? 1 : seat;
    for (int number = first; number < first + GUEST_NAME_TRIES; number++) {
        char name[NAME_BYTES];
        login_numbered_name(name, base, number);
        bool is_user = seat == 1 && strcmp(name, app->identity.name) == 0;
        if (app_ask(app, "JOIN %" PRId64 "%s%s%s%s", app->view.lobby, is_user ? "" : " guest=",
                    is_user ? "" : name, symbol ? " symbol=" : "", symbol ? symbol : ""))
            return true;
        if (app->problem.code != ERROR_NAME_TAKEN)
            break;
    }
    return false;
}

static bool fill_seats(struct app *app, const struct options *options, int players)
{
    if (options->mode == MODE_AI || options->mode == MODE_DEMO)
        return add_ais(app, options, players - (options->mode == MODE_AI));
    if (options->mode != MODE_LOCAL)
        return add_ais(app, options, options_number(options, OPTION_AIS, 0));
    bool are_seated = true;
    app->is_quiet = true;
    for (int seat = 1; are_seated && seat <= players; seat++)
        are_seated = seat_at_keyboard(app, options, seat);
    app->is_quiet = false;
    return are_seated;
}

bool create_write_command(struct app *app, struct options *options, struct buffer *out)
{
    struct points moves = {0};
    if (options->values[OPTION_FROM] && !records_read_start(app, options, &moves))
        return false;
    const char *as = options->values[OPTION_AS];
    const char *symbol = create_symbol(app, options);
    bool sits = options->mode != MODE_DEMO && options->mode != MODE_LOCAL;
    buffer_add(out, sits ? "CREATE" : "CREATE sit=no");
    options_write(out, options, 0, LAST_CREATE_OPTION);
    if (as && strcasecmp(as, "random") != 0)
        buffer_printf(out, " first=%d",
                      strcasecmp(as, "black") == 0
                          ? 1
                          : options_number(options, OPTION_PLAYERS, MIN_PLAYERS));
    if (symbol && sits)
        buffer_printf(out, " symbol=%s", symbol);
    if (moves.count > 0)
        buffer_add(out, " moves=");
    points_write(out, moves.items, moves.count);
    points_free(&moves);
    return true;
}

bool create_lobby(struct app *app, const struct options *options, const char *command)
{
    if (!app_ask(app, "%s", command))
        return false;
    create_show_lobby(app, field_number(&app->reply.line, "lobby", INT64_MAX),
                      options->mode == MODE_HOST || options->mode == MODE_NEW);
    const struct lobby *lobby = view_lobby(app);
    if (!lobby)
        return app_refuse(app, "the server did not describe the lobby");
    if (fill_seats(app, options, lobby->settings.rules.players))
        return true;
    view_leave(app);
    return false;
}

bool create_game(struct app *app, struct options *options)
{
    struct buffer command = {0};
    bool has_begun =
        create_write_command(app, options, &command) && create_lobby(app, options, command.bytes);
    buffer_free(&command);
    return has_begun;
}
