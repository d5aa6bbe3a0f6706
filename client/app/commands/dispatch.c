#include "client/app/commands/dispatch.h"

#include <string.h>
#include <strings.h>

#include "client/app/commands/attempt.h"
#include "client/app/commands/connect.h"
#include "client/app/commands/move.h"
#include "client/app/commands/quit.h"
#include "client/app/commands/records.h"
#include "client/app/commands/study.h"
#include "client/app/commands/table.h"
#include "client/config/profile.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/text.h"

enum { USAGE_CELLS = 27 };

static bool show_help(struct command *command, struct problem *problem)
{
    (void)problem;
    struct frontend *frontend = &command->app->frontend;
    struct page page = {0};
    buffer_add(&page.title, "Help");
    if (view_study(&command->app->view))
        dispatch_add_study_help(&page);
    page_add_lines(&page, "A move is typed h8, or 8 8 (row, then column), or pass.\n"
                          "On a 3 by 3 board it may be the cell's number, 0 to 8.\n"
                          "Type or paste several moves, or a record, to look at that game.\n"
                          "OPTIONS are those of fiveline --help, such as level=6 size=19.\n\n");
    dispatch_add_help(&page, command->app->options->guest, frontend->type->shows_board);
    frontend_show_page(frontend, &page);
    return true;
}

static bool toggle_bell(struct command *command, struct problem *problem)
{
    struct frontend *frontend = &command->app->frontend;
    if (!*command->arguments)
        frontend->rings = !frontend->rings;
    else if (!switch_parse(command->arguments, &frontend->rings, problem))
        return false;
    profile_set("bell", frontend->rings ? "yes" : "no");
    frontend_note(frontend, NOTE_ANSWER, "The bell is %s.", frontend->rings ? "on" : "off");
    return true;
}

static const struct command_row GENERAL_COMMANDS[] = {
    {"bell", "[on|off]", NEEDS_NOTHING, toggle_bell, .help = "ring when your turn comes",
     OPEN_TO_GUESTS},
    {"menu", "", NEEDS_NOTHING, quit_to_menu, .help = "go to the menu; a running game waits",
     OPEN_TO_GUESTS},
    {"help", "", NEEDS_NOTHING, show_help, .help = "show this", OPEN_TO_GUESTS},
    {"quit", "", NEEDS_NOTHING, quit_program, .help = "leave, without resigning", OPEN_TO_GUESTS},
    {0},
};

/* Counting through all the tables; NULL past the last. */
static const struct command_row *row_at(int index)
{
    static const struct command_row *const TABLES[] = {
        PLAY_COMMANDS,    COACH_COMMANDS,    BOARD_COMMANDS,      LOOK_COMMANDS,   REVIEW_COMMANDS,
        ANALYSE_COMMANDS, STUDY_COMMANDS,    START_COMMANDS,      LEARN_COMMANDS,  SSH_COMMANDS,
        JOIN_COMMANDS,    OPPONENT_COMMANDS, TOURNAMENT_COMMANDS, PEOPLE_COMMANDS, TALK_COMMANDS,
        ACCOUNT_COMMANDS, ADMIN_COMMANDS,    GENERAL_COMMANDS,
    };
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        for (const struct command_row *row = TABLES[i]; row->name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

static bool is_open(const struct command_row *row, const struct guest *guest)
{
    return !guest || (row->flags & OPEN_TO_GUESTS);
}

/* The slash may be left out. */
static const struct command_row *find(const char *line)
{
    struct buffer folded = {0};
    text_add_folded(&folded, line);
    const char *name =
        strcmp(folded.bytes, "?") == 0 ? "help" : folded.bytes + (*folded.bytes == '/');
    size_t length = strcspn(name, " ");
    const struct command_row *row;
    for (int i = 0; (row = row_at(i)); i++)
        if (strlen(row->name) == length && strncasecmp(row->name, name, length) == 0)
            break;
    buffer_free(&folded);
    return row;
}

const char *dispatch_complete(const char *start)
{
    const char *name = NULL;
    const struct command_row *row;
    for (int i = 0; (row = row_at(i)); i++) {
        if (!row->help || strncasecmp(row->name, start, strlen(start)) != 0)
            continue;
        if (name)
            return NULL;
        name = row->name;
    }
    return name;
}

static void add_row_help(struct page *page, const struct command_row *row)
{
    page_add(page, NULL, "/%s %-*s%s", row->name, USAGE_CELLS - 2 - (int)strlen(row->name),
             row->arguments, row->help);
}

void dispatch_add_help(struct page *page, const struct guest *guest, bool shows_board)
{
    const struct command_row *row;
    for (int i = 0; (row = row_at(i)); i++)
        if (row->help && row->need != NEEDS_STUDY && is_open(row, guest) &&
            !(shows_board && (row->flags & FOR_PLAIN_MODE)))
            add_row_help(page, row);
}

void dispatch_add_study_help(struct page *page)
{
    page_add_lines(page, "h8, or h8 i9 j10           play there; a new move makes a branch\n"
                         "a, b, c                    play the engine's move of that letter\n"
                         "1, 2, 3                    follow the branch of that number\n");
    for (const struct command_row *row = STUDY_COMMANDS; row->name; row++)
        add_row_help(page, row);
    page_add_lines(page, "\n");
}

bool dispatch_is_timely(const struct view *view, const char *line)
{
    const struct lobby *lobby = view_lobby(view);
    const struct command_row *row = find(line);
    unsigned flags = row ? row->flags : 0;
    bool answers = consent_parse(line) != CONSENT_UNCLEAR || (flags & ANSWERS_PROPOSAL);
    if (lobby && lobby_asks_me(lobby))
        return answers;
    if (answers && view->model->invitation_count > 0 && !(row && row->need == NEEDS_SEAT))
        return true;
    return lobby && lobby->state == LOBBY_WAITING && (flags & WHILE_WAITING);
}

/* Every row's command starts here, however it was asked for. */
static bool run_row(struct command *command, const struct command_row *row, struct problem *problem)
{
    const struct view *view = &command->app->view;
    const struct lobby *lobby = view_lobby(view);
    bool is_missing = !*command->arguments && *row->arguments && *row->arguments != '[';
    if (!is_open(row, command->options.guest))
        return guest_refuse(problem, "/", row->name);
    if (is_missing || (*command->arguments && !*row->arguments))
        return refuse(problem, ERROR_SYNTAX, "that is typed /%s%s%s", row->name,
                      is_missing ? " " : "", row->arguments);
    command_step *in_exercise = attempt_find_step(command, row->name);
    if (in_exercise)
        return in_exercise(command, problem);
    if (row->need == NEEDS_SERVER)
        return connect_if_need_be(command, row->run, problem);
    if (row->need == NEEDS_BOARD && !view_shown(view))
        return refuse(problem, ERROR_ILLEGAL, "/%s needs a game on the board", row->name);
    if (row->need == NEEDS_STUDY && !view_study(view))
        return refuse(problem, ERROR_ILLEGAL, "/%s is for the analysis board, which /analyse opens",
                      row->name);
    if (row->need >= NEEDS_LOBBY && !lobby)
        return refuse(problem, ERROR_ILLEGAL, "/%s needs a live game", row->name);
    if (row->need == NEEDS_SEAT && !lobby->my_seats)
        return refuse(problem, ERROR_ILLEGAL, "only a player can /%s", row->name);
    return row->run(command, problem);
}

/* At the menu, a bare number is a lobby to return to, to join or, if its game has begun, to watch.
 * At home there is none to join, and /join would search the LAN. */
static const struct command_row *find_for_number(const struct view *view, const char *line)
{
    int id;
    if (view_shown(view) || !number_parse_int(line, 1, INT32_MAX, &id))
        return NULL;
    if (model_lobby(view->model, id))
        return find("resume");
    if (!net_is_shared(view->net))
        return NULL;
    const struct listed *listed = model_listed(view->model, id);
    bool joins = !listed || listed_is_open(listed) || model_invitation(view->model, id);
    return find(joins && !listing_is_for_watching(view->listing) ? "join" : "watch");
}

/* Such arguments are the user's own words, and stay as they were typed. */
static bool takes_text(const struct command_row *row)
{
    static const char *const TEXTS[] = {"TEXT", "NAME", "FILE", "OPTIONS"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++)
        if (strstr(row->arguments, TEXTS[i]))
            return true;
    return false;
}

static const char *after_first_word(const char *line)
{
    line += text_span(line, false);
    return line + text_span(line, true);
}

static bool run_folded(struct command *command, const char *line, struct problem *problem)
{
    const struct command_row *row = find(line);
    if (row) {
        command_set_arguments(command,
                              after_first_word(takes_text(row) ? command->arguments : line));
        return run_row(command, row, problem);
    }
    if (*line == '/')
        return refuse(problem, ERROR_UNKNOWN_COMMAND, "there is no command %.*s; /help lists them",
                      (int)strcspn(line, " "), line);
    if (view_study(&command->app->view) && !records_is_first_line(line) &&
        (consent_parse(line) == CONSENT_UNCLEAR || command->app->model.invitation_count == 0))
        return study_take_typed(command, line, problem);
    row = find_for_number(&command->app->view, line);
    if (!row)
        return move_take_typed(command, line, problem);
    command_set_arguments(command, line);
    return run_row(command, row, problem);
}

static bool run_line(struct command *command, struct problem *problem)
{
    struct buffer folded = {0};
    text_add_folded(&folded, command->arguments);
    bool is_well = run_folded(command, folded.bytes, problem);
    buffer_free(&folded);
    return is_well;
}

void dispatch_line(struct command_queue *queue, const char *line)
{
    line += text_span(line, true);
    const char *last_word = line;
    while (*after_first_word(last_word))
        last_word = after_first_word(last_word);
    struct buffer trimmed = {0};
    buffer_add_bytes(&trimmed, line, (size_t)(last_word - line) + text_span(last_word, false));
    if (trimmed.length > 0)
        command_queue_add(queue, run_line, trimmed.bytes);
    buffer_free(&trimmed);
}
