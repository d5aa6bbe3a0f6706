/* Getting to a tournament, playing in it, and running it. */
#include "client/app/commands/tournament.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/join.h"
#include "client/app/commands/ssh.h"
#include "client/app/commands/table.h"
#include "common/protocol/protocol.h"

bool tournament_request(struct command *command, command_step *next, struct problem *problem,
                        const char *verb, const char *format, ...)
{
    struct buffer rest = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&rest, format, arguments);
    va_end(arguments);
    bool is_sent = command_request(command, next, problem, "TOURNAMENT %s %" PRId64 "%s", verb,
                                   command->app->hall.tournament.id, buffer_text(&rest));
    buffer_free(&rest);
    return is_sent;
}

static bool runs_once(const struct command *command)
{
    return command->is_fatal && options_run_once(&command->options);
}

bool tournament_finish(struct command *command, struct problem *problem)
{
    (void)problem;
    command->app->ending.is_due |= runs_once(command);
    return true;
}

static bool blame_age(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "hold tournaments");
}

static bool load_hall(struct command *command, command_step *next, struct problem *problem)
{
    command->otherwise = blame_age;
    return hall_load(&command->app->hall, command_await(command, next), problem);
}

static bool show_hall(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    command->app->listing.purpose = TO_BROWSE;
    view->hall->edition++;
    /* A game of the tournament's may have called the user meanwhile. */
    if (!view_lobby(view) || !lobby_is_my_round(view_lobby(view)))
        view_leave(view);
    view_quit_finished(view);
    return tournament_finish(command, problem);
}

static bool reload_and_show(struct command *command, struct problem *problem)
{
    return load_hall(command, show_hall, problem);
}

/* The full screen shows the change itself, and a board that is on show stays. */
static bool confirm_done(struct command *command, struct problem *problem)
{
    if (!command->app->frontend.type->shows_board)
        frontend_note(&command->app->frontend, NOTE_ANSWER, "Done.");
    return load_hall(command, tournament_finish, problem);
}

/* From a shell or a script there is nobody to ask. */
static bool is_attended(const struct command *command)
{
    return !command->is_fatal && !command->app->frontend.is_scripted;
}

/* A macro, to keep command_confirm's check of the format. */
#define after_asking(command, next, problem, ...)                                                  \
    (is_attended(command) ? command_confirm(command, next, __VA_ARGS__) : (next)(command, problem))

static bool join(struct command *command, struct problem *problem)
{
    return tournament_request(command, reload_and_show, problem, "join", "%s",
                              hall_code_key(&command->app->hall).text);
}

static bool send_leave(struct command *command, struct problem *problem)
{
    return tournament_request(command, confirm_done, problem, "leave", "%s", "");
}

static bool leave(struct command *command, struct problem *problem)
{
    return after_asking(command, send_leave, problem, "Withdraw? You can come back.");
}

static bool send_start(struct command *command, struct problem *problem)
{
    return tournament_request(command, confirm_done, problem, "start", "%s", "");
}

static bool start(struct command *command, struct problem *problem)
{
    return after_asking(command, send_start, problem, "Is everyone here? Start round %d?",
                        command->app->hall.tournament.round + 1);
}

static bool add_ai(struct command *command, struct problem *problem)
{
    struct buffer keys = {0};
    options_write(&keys, &command->options, OPTION_LEVEL, OPTION_ENGINE);
    bool is_sent =
        tournament_request(command, confirm_done, problem, "addai", "%s", buffer_text(&keys));
    buffer_free(&keys);
    return is_sent;
}

static bool send_removal(struct command *command, struct problem *problem)
{
    return tournament_request(command, confirm_done, problem, "remove", " name=%s",
                              command->arguments);
}

static bool remove_player(struct command *command, struct problem *problem)
{
    return after_asking(command, send_removal, problem, "Remove %s for good?", command->arguments);
}

static bool send_correction(struct command *command, struct problem *problem)
{
    const char *name = command->arguments;
    const char *round = command->options.values[OPTION_ROUND];
    int length = (int)strcspn(name, " ");
    return tournament_request(command, confirm_done, problem, "correct", " name=%.*s result=%s%s%s",
                              length, name, name + length + 1, round ? " round=" : "",
                              round ? round : "");
}

static bool correct(struct command *command, struct problem *problem)
{
    const char *name = command->arguments;
    int length = (int)strcspn(name, " ");
    int round =
        options_number(&command->options, OPTION_ROUND, command->app->hall.tournament.round);
    return after_asking(command, send_correction, problem,
                        "Give %.*s a%s in round %d? Everyone will be told.", length, name,
                        name + length, round);
}

static bool send_words(struct command *command, struct problem *problem)
{
    return tournament_request(command, tournament_finish, problem, "say", " :%s",
                              command->arguments);
}

static bool say(struct command *command, struct problem *problem)
{
    return command_need_arguments(command, send_words, "Your message to everyone?", problem);
}

static bool send_end(struct command *command, struct problem *problem)
{
    return tournament_request(command, confirm_done, problem, "end", "%s", "");
}

static bool end(struct command *command, struct problem *problem)
{
    return after_asking(command, send_end, problem, "Play no more rounds?");
}

static command_step *const VERBS[TOURNAMENT_VERB_COUNT] = {
    [VERB_JOIN] = join,
    [VERB_WATCH] = show_hall,
    [VERB_LEAVE] = leave,
    [VERB_STANDINGS] = tournament_show_standings,
    [VERB_GAMES] = tournament_show_games,
    [VERB_PLAYER] = tournament_show_player,
    [VERB_EXPORT] = tournament_export_files,
    [VERB_START] = start,
    [VERB_ADDAI] = add_ai,
    [VERB_REMOVE] = remove_player,
    [VERB_CORRECT] = correct,
    [VERB_SAY] = say,
    [VERB_END] = end,
};

static bool go_to(struct command *command, int64_t id, struct problem *problem)
{
    hall_open(&command->app->hall, id, command->options.values[OPTION_CODE]);
    return load_hall(command, VERBS[command->options.verb], problem);
}

/* The only one that is not over; with none, the latest. */
static bool go_to_the_one(struct command *command, struct problem *problem)
{
    const struct model *model = &command->app->model;
    int64_t latest = 0, unfinished = 0;
    for (int i = 0; i < model->tournament_count; i++) {
        const struct listed_tournament *each = &model->tournaments[i];
        if (each->state != LOBBY_OVER && unfinished)
            return refuse(problem, ERROR_NOT_FOUND,
                          "there are several tournaments, so give a number; \"tournament list\" "
                          "shows them");
        unfinished = each->state != LOBBY_OVER ? each->id : unfinished;
        latest = each->id > latest ? each->id : latest;
    }
    if (!latest)
        return refuse(problem, ERROR_NOT_FOUND,
                      "this server lists no tournament; a private one needs its number and code");
    return go_to(command, unfinished ? unfinished : latest, problem);
}

static bool after_listing(struct command *command, command_step *next, struct problem *problem)
{
    command->app->model.tournament_count = 0;
    command->otherwise = blame_age;
    return command_request(command, next, problem, "TOURNAMENT list");
}

static bool find_tournament(struct command *command, struct problem *problem)
{
    const struct options *options = &command->options;
    int64_t id = options->tournament ? options->tournament : command->app->hall.tournament.id;
    if (options->verb == VERB_LIST)
        return after_listing(command, tournament_show_list, problem);
    return id ? go_to(command, id, problem) : after_listing(command, go_to_the_one, problem);
}

static bool show_created(struct command *command, struct problem *problem)
{
    hall_open(&command->app->hall, command->reply->ok.tournament, NULL);
    return reload_and_show(command, problem);
}

/* A host who has quit runs the same command again, and wants the same tournament. */
static bool create_or_resume(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    const char *title = *command->arguments ? command->arguments : DEFAULT_TITLE;
    for (int i = 0; net_kind(&app->net) == SERVER_HOSTED && i < app->model.tournament_count; i++) {
        const struct listed_tournament *each = &app->model.tournaments[i];
        if (each->state == LOBBY_OVER || strcmp(each->organiser, app->net.login.name) != 0 ||
            strcmp(each->title, title) != 0)
            continue;
        frontend_note(&app->frontend, NOTE_NEWS, "This tournament of yours is still on.");
        hall_open(&app->hall, each->id, NULL);
        return reload_and_show(command, problem);
    }
    struct buffer keys = {0};
    options_set_default(&command->options, OPTION_CLOCK, DEFAULT_TOURNAMENT_CLOCK);
    options_write(&keys, &command->options, 0, LAST_CREATE_OPTION);
    options_write(&keys, &command->options, OPTION_SYSTEM, OPTION_PAUSE);
    bool is_sent = command_request(command, show_created, problem, "TOURNAMENT create%s :%s",
                                   keys.bytes, title);
    buffer_free(&keys);
    return is_sent;
}

static bool create_here(struct command *command, struct problem *problem)
{
    return ssh_open_if_asked(command, problem) && after_listing(command, create_or_resume, problem);
}

static bool start_hosting(struct command *command, command_step *next, struct problem *problem)
{
    const char *listen = command->options.values[OPTION_LISTEN];
    struct destination hosted = {SERVER_HOSTED, .endpoint.address.port = DEFAULT_PORT};
    return (!listen || address_parse(listen, DEFAULT_PORT, &hosted.endpoint.address, problem)) &&
           connect_to(command, &hosted, next, problem);
}

/* With no server to hold it, the user hosts one. */
static bool create(struct command *command, struct problem *problem)
{
    const struct options *options = &command->options;
    if (options->values[OPTION_SERVER])
        return connect_to_named(command, create_here, problem);
    if (options->guest || (net_is_shared(&command->app->net) && !options->values[OPTION_LISTEN]))
        return connect_if_need_be(command, create_here, problem);
    return start_hosting(command, create_here, problem);
}

static bool find_in_own_server(struct command *command, struct problem *problem)
{
    return start_hosting(command, find_tournament, problem);
}

/* The morning after, a host's server is no longer running. */
static bool reach(struct command *command, struct problem *problem)
{
    char *const *values = command->options.values;
    if (values[OPTION_LISTEN])
        return find_in_own_server(command, problem);
    if (runs_once(command) && !values[OPTION_SERVER] && !command->options.guest &&
        connector_has_hosted(DEFAULT_PORT))
        command->otherwise = find_in_own_server;
    return join_reach(command, "/connect", find_tournament, problem);
}

bool tournament_start(struct command *command, struct problem *problem)
{
    const struct options *options = &command->options;
    command_set_arguments(command, options->words ? options->words : "");
    /* What it prints may be read by a program. */
    command->app->frontend.is_terse = runs_once(command);
    if (options->verb != VERB_CREATE)
        return reach(command, problem);
    if (!is_attended(command))
        return create(command, problem);
    return command_need_arguments(command, create, "What is the tournament called?", problem);
}

static bool start_typed(struct command *command, struct problem *problem)
{
    static const char SAY[] = "say ";
    struct hall *hall = &command->app->hall;
    /* A message is no list of options, and may begin with a number. */
    if (hall_is_open(hall) && strncasecmp(command->arguments, SAY, strlen(SAY)) == 0) {
        command_set_arguments(command, command->arguments + strlen(SAY));
        return send_words(command, problem);
    }
    return options_parse_text(&command->options, MODE_TOURNAMENT, command->arguments, problem) &&
           tournament_start(command, problem);
}

static bool show_standings(struct command *command, struct problem *problem)
{
    command_set_arguments(command, "watch");
    return start_typed(command, problem);
}

const struct command_row TOURNAMENT_COMMANDS[] = {
    {"tournament", "[OPTIONS]", NEEDS_NOTHING, start_typed,
     .help = "list them, or create, join, start, export...", WHILE_WAITING | OPEN_TO_GUESTS},
    {"standings", "", NEEDS_NOTHING, show_standings, .help = "go back to the tournament's table",
     OPEN_TO_GUESTS},
    {0},
};
