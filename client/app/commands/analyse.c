#include "client/app/commands/analyse.h"

#include <inttypes.h>
#include <strings.h>

#include "client/app/commands/board.h"
#include "client/app/commands/connect.h"
#include "client/app/commands/record_source.h"
#include "client/app/commands/records.h"
#include "client/app/commands/table.h"
#include "client/study/study_file.h"
#include "common/base/number.h"

/* The board is of use without the engine, so failing to reach one is not fatal. */
static bool reach_engine(struct command *command, struct problem *problem)
{
    command->is_fatal = false;
    return connect_if_need_be(command, command_done, problem);
}

static bool open_empty(struct command *command, struct problem *problem)
{
    struct settings settings;
    options_set_default(&command->options, OPTION_OPENING, OPENING_NAMES[OPENING_FREE]);
    if (!options_settings(&command->options, &settings, problem))
        return false;
    struct game game;
    struct record record;
    game_init(&game, &settings.rules, settings.opening, NULL);
    record_init(&record, &game);
    game_free(&game);
    study_keeper_open(&command->app->study_keeper, study_new(&record));
    return reach_engine(command, problem);
}

bool analyse_start(struct command *command, struct problem *problem)
{
    if (!command->options.file)
        return open_empty(command, problem);
    return records_open_file(command, problem) && reach_engine(command, problem);
}

static bool open_last(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    if (!view->study && command->options.guest)
        view->study = study_file_open_guests();
    if (!view->study)
        return open_empty(command, problem);
    view_show_study(view);
    return reach_engine(command, problem);
}

static bool open_shown(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    struct record record;
    if (!board_take_record(command, &record, problem))
        return false;
    int moves = view_shown(view) ? view_ply(view) - lobby_setup_count(view_shown(view)) : 0;
    record.tree.start = TREE_ROOT;
    struct study *study = study_new(&record);
    study->edits += view->model->review.is_complete;
    study_go_to_move(study, moves);
    study_keeper_open(&command->app->study_keeper, study);
    return reach_engine(command, problem);
}

static bool open_named(struct command *command, struct problem *problem)
{
    const char *arguments = command->arguments;
    int64_t game;
    if (strcasecmp(arguments, "new") == 0)
        return open_empty(command, problem);
    if (record_source_is_option(arguments))
        return options_parse_text(&command->options, MODE_ANALYSE, arguments, problem) &&
               analyse_start(command, problem);
    /* A past game comes from a server, so there is one. */
    return records_open_named(command, MODE_ANALYSE, problem) &&
           (number_parse(arguments, 1, INT64_MAX, &game) || reach_engine(command, problem));
}

static bool analyse(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct lobby *lobby = view_shown(view);
    if (*command->arguments)
        return open_named(command, problem);
    if (view_study(view))
        return reach_engine(command, problem);
    if (!lobby)
        return open_last(command, problem);
    if (view->lobby && lobby->my_seats && lobby->state != LOBBY_OVER)
        return refuse(problem, ERROR_ILLEGAL,
                      "analysis comes after the game; until then there is /hint");
    return board_fetch_record(command, open_shown, problem);
}

static bool list_studies(struct command *command, struct problem *problem)
{
    struct page page = {0};
    if (!study_file_list(&page, problem))
        return false;
    buffer_add(&page.title, "Your studies");
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

static bool explain_bar_refusal(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "show who is ahead");
}

static bool tell_bar_on(struct command *command, struct problem *problem)
{
    (void)problem;
    command->app->view.wants_bar = true;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "The bar is on.");
    return true;
}

static bool tell_bar_off(struct command *command, struct problem *problem)
{
    (void)problem;
    struct lobby *lobby = view_lobby(&command->app->view);
    if (lobby)
        lobby->bar.is_known = false;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "The bar is off.");
    return true;
}

static bool toggle_bar(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    bool is_on = !view->wants_bar;
    if (*command->arguments && !switch_parse(command->arguments, &is_on, problem))
        return false;
    view->wants_bar = false;
    view_lobby(view)->bar.is_asked = true;
    command->otherwise = explain_bar_refusal;
    return command_request(command, is_on ? tell_bar_on : tell_bar_off, problem,
                           "BAR %" PRId64 " follow=%s", view->lobby, FLAG_NAMES[is_on]);
}

const struct command_row ANALYSE_COMMANDS[] = {
    {"analyse", "[FILE|GAME|new]", NEEDS_NOTHING, analyse,
     .help = "open the analysis board; + does it too", OPEN_TO_GUESTS},
    {"analyze", "[FILE|GAME|new]", NEEDS_NOTHING, analyse, .help = NULL, OPEN_TO_GUESTS},
    {"studies", "", NEEDS_NOTHING, list_studies, .help = "list the studies that were kept"},
    {"bar", "[on|off]", NEEDS_LOBBY, toggle_bar, .help = "as a spectator, see who is ahead",
     OPEN_TO_GUESTS},
    {0},
};
