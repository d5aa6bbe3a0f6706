#include "client/app/commands/create.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "client/app/auto_skill.h"
#include "client/app/commands/records.h"
#include "client/config/strength.h"

enum { GUEST_NAME_TRIES = 20 };

struct creation {
    struct buffer request; /* the CREATE */
    int seats;             /* how many are to be filled */
    int filled;
    int names_taken; /* of those tried for the next seat */
};

static void release_creation(void *state)
{
    struct creation *creation = state;
    buffer_free(&creation->request);
}

const char *create_symbol(const struct command *command)
{
    const char *symbol = command->options.values[OPTION_SYMBOL];
    return symbol ? symbol : command->app->options->values[OPTION_SYMBOL];
}

static bool abandon(struct command *command, struct problem *problem)
{
    (void)problem;
    view_give_up(&command->app->view);
    return false;
}

static command_step add_next_ai;

/* Whoever has asked for no skill in particular can do with an older server's usual level. */
static bool do_without_skill(struct command *command, struct problem *problem)
{
    struct creation *creation = command->state;
    if (!command_is_unknown(problem) || !options_skill_is_auto(&command->options)) {
        command_blame_age(problem, "have skills; give a level instead");
        return abandon(command, problem);
    }
    frontend_note(&command->app->frontend, NOTE_NEWS,
                  "This server is too old to find your strength, so it plays its usual level.");
    options_set(&command->options, OPTION_SKILL, NULL);
    creation->filled--;
    return add_next_ai(command, problem);
}

static bool add_next_ai(struct command *command, struct problem *problem)
{
    struct creation *creation = command->state;
    const struct options *options = &command->options;
    bool is_auto = options_skill_is_auto(options);
    if (creation->filled++ == creation->seats) {
        if (is_auto && options->mode == MODE_AI && !options->values[OPTION_FROM])
            auto_skill_begin(&command->app->view);
        return true;
    }
    struct buffer keys = {0};
    if (is_auto)
        buffer_printf(&keys, " skill=%d", strength_get().skill);
    options_write(&keys, options, is_auto ? OPTION_EXACT : OPTION_LEVEL, OPTION_ENGINE);
    command->otherwise = options->values[OPTION_SKILL] ? do_without_skill : abandon;
    bool is_sent = command_request(command, add_next_ai, problem, "ADDAI %" PRId64 "%s",
                                   command->app->view.lobby, buffer_text(&keys));
    buffer_free(&keys);
    return is_sent;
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

static command_step seat_at_keyboard;

static bool seat_next(struct command *command, struct problem *problem)
{
    struct creation *creation = command->state;
    creation->names_taken = 0;
    if (++creation->filled < creation->seats)
        return seat_at_keyboard(command, problem);
    command->app->view.is_quiet = false;
    return true;
}

static bool seat_under_other_name(struct command *command, struct problem *problem)
{
    struct creation *creation = command->state;
    if (problem->code != ERROR_NAME_TAKEN || ++creation->names_taken == GUEST_NAME_TRIES)
        return abandon(command, problem);
    return seat_at_keyboard(command, problem);
}

/* Without --names, seat 1 is the user's and the others are player-2 and so on. */
static bool seat_at_keyboard(struct command *command, struct problem *problem)
{
    const struct creation *creation = command->state;
    const char *user = command->app->net.login.name;
    int seat = creation->filled + 1;
    const char *symbol = seat == 1 ? create_symbol(command) : NULL;
    char base[NAME_BYTES];
    char name[NAME_BYTES];
    snprintf(base, sizeof base, "%s", seat == 1 ? user : "player");
    int first_number = find_name(&command->options, seat, base) ? 1 : seat;
    login_numbered_name(name, base, first_number + creation->names_taken);
    bool is_user = seat == 1 && strcmp(name, user) == 0;
    command->otherwise = seat_under_other_name;
    return command_request(command, seat_next, problem, "JOIN %" PRId64 "%s%s%s%s",
                           command->app->view.lobby, is_user ? "" : " guest=", is_user ? "" : name,
                           symbol ? " symbol=" : "", symbol ? symbol : "");
}

static bool fill_seats(struct command *command, struct problem *problem)
{
    struct creation *creation = command->state;
    struct view *view = &command->app->view;
    enum mode mode = command->options.mode;
    view_show_lobby(view, command->reply->ok.lobby);
    const struct lobby *lobby = view_lobby(view);
    if (!lobby)
        return refuse(problem, ERROR_NO_LOBBY, "the server did not describe the lobby");
    if (mode == MODE_PLAY && lobby->state == LOBBY_WAITING) {
        seek_begin(&command->app->seek, lobby->id);
        view_invite(view);
    }
    if (mode == MODE_PLAY || mode == MODE_CHALLENGE)
        return true;
    creation->seats = lobby->settings.rules.players - (mode == MODE_AI);
    if (mode == MODE_HOST || mode == MODE_NEW) {
        view_invite(view);
        creation->seats = options_number(&command->options, OPTION_AIS, 0);
    }
    view->is_quiet = mode == MODE_LOCAL;
    return mode == MODE_LOCAL ? seat_at_keyboard(command, problem) : add_next_ai(command, problem);
}

/* We have checked the rule, so a server that quotes it back in a refusal is older than it. */
static bool explain_refusal(struct command *command, struct problem *problem)
{
    const char *rule = command->options.values[OPTION_RULE];
    const char *quoted = strchr(problem->text, '"');
    const struct creation *creation = command->state;
    if (strstr(creation->request.bytes, " turn="))
        command_blame_age(problem, "start a game from a diagram");
    if (command->options.mode == MODE_PLAY)
        command_blame_age(problem, "pair players; join a lobby, or open a new one");
    if (command->options.mode == MODE_CHALLENGE)
        command_blame_age(problem, "pass on a challenge; open a private lobby, and send its code");
    if (problem->code != ERROR_BAD_OPTION || !rule || !quoted ||
        strncmp(quoted + 1, rule, strlen(rule)) != 0)
        return false;
    return refuse(problem, ERROR_NOT_FOUND, "this server is too old to have the rule %s", rule);
}

bool create_lobby(struct command *command, struct problem *problem)
{
    const struct creation *creation = command->state;
    command->otherwise = explain_refusal;
    return command_request(command, fill_seats, problem, "%s", creation->request.bytes);
}

/* A challenge that names a player for every seat. */
static bool is_for_others(const struct options *options)
{
    int names = options->invited != NULL;
    for (const char *letter = options->invited; letter && *letter; letter++)
        names += *letter == ',';
    return names >= options_number(options, OPTION_PLAYERS, MIN_PLAYERS);
}

/* A newcomer has black, unless they have asked for something else. */
static const char *color_asked(const struct options *options)
{
    if (options->values[OPTION_AS] || options->values[OPTION_FIRST])
        return options->values[OPTION_AS];
    bool is_newcomer =
        options->mode == MODE_AI && options_skill_is_auto(options) && strength_get().stride == 0;
    return is_newcomer ? "black" : NULL;
}

void create_prepare_from(struct command *command, const char *start)
{
    struct options *options = &command->options;
    struct creation *creation = command_keep(command, sizeof *creation, release_creation);
    struct buffer *out = &creation->request;
    const char *as = color_asked(options);
    const char *symbol = create_symbol(command);
    bool sits =
        options->mode != MODE_DEMO && options->mode != MODE_LOCAL && !is_for_others(options);
    buffer_add(out, options->mode == MODE_PLAY ? "SEEK" : sits ? "CREATE" : "CREATE sit=no");
    options_write(out, options, OPTION_BOTS, OPTION_BOTS);
    if (options->invited)
        buffer_printf(out, " invite=%s", options->invited);
    options_write(out, options, 0, LAST_CREATE_OPTION);
    if (as && strcasecmp(as, "random") != 0)
        buffer_printf(out, " first=%d",
                      strcasecmp(as, "black") == 0
                          ? 1
                          : options_number(options, OPTION_PLAYERS, MIN_PLAYERS));
    if (symbol && sits)
        buffer_printf(out, " symbol=%s", symbol);
    buffer_add(out, start);
}

bool create_prepare(struct command *command, struct problem *problem)
{
    struct buffer start = {0};
    bool is_read =
        !command->options.values[OPTION_FROM] || records_read_start(command, &start, problem);
    if (is_read)
        create_prepare_from(command, buffer_text(&start));
    buffer_free(&start);
    return is_read;
}
