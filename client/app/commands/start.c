#include "client/app/commands/start.h"

#include "client/app/auto_skill.h"
#include "client/app/commands/analyse.h"
#include "client/app/commands/connect.h"
#include "client/app/commands/create.h"
#include "client/app/commands/join.h"
#include "client/app/commands/learn.h"
#include "client/app/commands/opponent.h"
#include "client/app/commands/records.h"
#include "client/app/commands/ssh.h"
#include "client/app/commands/table.h"
#include "client/app/commands/tournament.h"
#include "client/config/presets.h"
#include "client/present/describe.h"
#include "common/protocol/protocol.h"

/* The newest unfinished game of the kind that this mode starts. */
static const struct lobby *find_unfinished(const struct model *model, enum mode mode)
{
    const struct lobby *found = NULL;
    for (int i = 0; i < model->lobby_count; i++) {
        const struct lobby *lobby = model->lobbies[i];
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

static bool start_new_game(struct command *command, struct problem *problem)
{
    view_quit_finished(&command->app->view);
    return ssh_open_if_asked(command, problem) && create_lobby(command, problem);
}

static bool resume_chosen(struct command *command, struct problem *problem)
{
    if (!model_lobby(&command->app->model, command->options.lobby))
        return create_lobby(command, problem);
    view_show_lobby(&command->app->view, command->options.lobby);
    return true;
}

static bool offer_to_resume(struct command *command, const struct lobby *lobby)
{
    struct buffer game = {0};
    describe_settings(&game, &lobby->settings, &lobby->unknown_settings);
    command->options.lobby = lobby->id;
    command->otherwise = create_lobby;
    command_confirm(command, resume_chosen, "Resume your game of %s, at move %d?", game.bytes,
                    lobby->ply);
    buffer_free(&game);
    return true;
}

/* Other people are waiting in a game of theirs, so that is resumed without a question. */
static bool resume_or_start(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    enum mode mode = command->options.mode;
    if (!ssh_open_if_asked(command, problem))
        return false;
    view_quit_finished(view);
    const struct lobby *lobby = find_unfinished(view->model, mode);
    if (!lobby || command->options.values[OPTION_FROM])
        return create_lobby(command, problem);
    if (mode != MODE_HOST && mode != MODE_NEW)
        return view->frontend->is_scripted ? create_lobby(command, problem)
                                           : offer_to_resume(command, lobby);
    if (lobby_count_others(lobby, SEAT_HUMAN) == 0) {
        view_quit_lobby(view, lobby->id);
        return create_lobby(command, problem);
    }
    view_show_lobby(view, lobby->id);
    view_invite(view);
    return true;
}

static bool go_to_server(struct command *command, command_step *next, struct problem *problem)
{
    const struct options *options = &command->options;
    const struct net *net = &command->app->net;
    const char *listen = options->values[OPTION_LISTEN];
    struct destination hosted = {SERVER_HOSTED, .endpoint.address.port = DEFAULT_PORT};
    if (options->values[OPTION_SERVER])
        return connect_to_named(command, next, problem);
    if (listen && !address_parse(listen, DEFAULT_PORT, &hosted.endpoint.address, problem))
        return false;
    if (options->mode == MODE_HOST && (listen || net_kind(net) != SERVER_HOSTED))
        return connect_to(command, &hosted, next, problem);
    if (options->mode == MODE_NEW && !net_is_shared(net) && !options->guest)
        return refuse(problem, ERROR_BAD_OPTION,
                      "a new lobby needs a server: give --server, or use host for the LAN");
    return connect_if_need_be(command, next, problem);
}

static bool start_playing(struct command *command, struct problem *problem)
{
    enum server_kind kind = net_kind(&command->app->net);
    bool arrives = (kind == SERVER_NONE && !view_shown(&command->app->view)) ||
                   (command->options.mode == MODE_HOST && kind != SERVER_HOSTED);
    /* A record is read first, so that a bad one starts no server. */
    return create_prepare(command, problem) &&
           go_to_server(command, arrives ? resume_or_start : start_new_game, problem);
}

bool start_from_command_line(struct command *command, struct problem *problem)
{
    struct options *options = &command->options;
    options_copy(options, command->app->options);
    command->is_fatal = true;
    switch (options->mode) {
    case MODE_MENU:
        return go_to_server(command, options->guest ? ssh_return_to_game : connect_show_menu,
                            problem);
    case MODE_JOIN:
    case MODE_WATCH:
        return join_start(command, problem);
    case MODE_PLAY:
    case MODE_CHALLENGE:
        return opponent_start(command, problem);
    case MODE_TOURNAMENT:
        return tournament_start(command, problem);
    case MODE_ANALYSE:
        return options->values[OPTION_SERVER] ? connect_to_named(command, analyse_start, problem)
                                              : analyse_start(command, problem);
    case MODE_LEARN:
    case MODE_PUZZLE:
        return learn_start(command, problem);
    case MODE_REPLAY:
        return options->values[OPTION_SERVER]
                   ? connect_to_named(command, records_open_file, problem)
                   : records_open_file(command, problem);
    default:
        return start_playing(command, problem);
    }
}

static bool start_typed(struct command *command, enum mode mode, struct problem *problem)
{
    if (!options_parse_text(&command->options, mode, command->arguments, problem))
        return false;
    if (mode == MODE_AI && !command->app->frontend.is_scripted)
        auto_skill_choose(&command->options);
    return start_playing(command, problem);
}

static bool start_ai(struct command *command, struct problem *problem)
{
    return start_typed(command, MODE_AI, problem);
}

static bool start_local(struct command *command, struct problem *problem)
{
    return start_typed(command, MODE_LOCAL, problem);
}

static bool start_demo(struct command *command, struct problem *problem)
{
    return start_typed(command, MODE_DEMO, problem);
}

static bool start_host(struct command *command, struct problem *problem)
{
    return start_typed(command, MODE_HOST, problem);
}

static bool start_new(struct command *command, struct problem *problem)
{
    return start_typed(command, MODE_NEW, problem);
}

static bool list_presets(struct command *command, struct problem *problem)
{
    (void)problem;
    struct page page = {0};
    buffer_add(&page.title, "Presets");
    for (int i = 0; i < PRESET_COUNT; i++) {
        struct buffer line = {0};
        buffer_printf(&line, "/ai preset=%s", PRESETS[i].name);
        page_add(&page, line.bytes, "%-12s%s", PRESETS[i].name, PRESETS[i].meaning);
        buffer_free(&line);
    }
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

const struct command_row START_COMMANDS[] = {
    {"ai", "[OPTIONS]", NEEDS_NOTHING, start_ai, .help = "play the AI",
     WHILE_WAITING | OPEN_TO_GUESTS},
    {"local", "[OPTIONS]", NEEDS_NOTHING, start_local, .help = "several people at this keyboard",
     OPEN_TO_GUESTS},
    {"demo", "[OPTIONS]", NEEDS_NOTHING, start_demo, .help = "watch AIs play", OPEN_TO_GUESTS},
    {"host", "[OPTIONS]", NEEDS_NOTHING, start_host, .help = "host a game for the LAN"},
    {"new", "[OPTIONS]", NEEDS_NOTHING, start_new, .help = "open a lobby on this server",
     OPEN_TO_GUESTS},
    {"presets", "", NEEDS_NOTHING, list_presets, .help = "list the well-known games",
     OPEN_TO_GUESTS},
    {0},
};
