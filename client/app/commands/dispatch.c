#include "client/app/commands/dispatch.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "client/app/commands/handlers.h"
#include "client/app/commands/play.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/config/profile.h"
#include "common/base/memory.h"
#include "common/base/words.h"

enum need { NEEDS_NOTHING, NEEDS_SERVER, NEEDS_BOARD, NEEDS_LOBBY, NEEDS_SEAT };

enum { USAGE_CELLS = 27 };

struct command {
    const char *name;
    const char *arguments; /* in brackets if optional */
    enum need need;
    command_handler *run;
    const char *help;
};

static bool show_help(struct app *app, const char *arguments)
{
    (void)arguments;
    struct page page = {0};
    buffer_add(&page.title, "Help");
    page_add_lines(&page, "A move is typed h8, or 8 8 (row, then column), or pass.\n"
                          "On a 3 by 3 board it may be the cell's number, 0 to 8.\n"
                          "Type or paste several moves, or a record, to look at that game.\n"
                          "OPTIONS are those of fiveline --help, such as level=6 size=19.\n\n");
    dispatch_add_help(&page, app->frontend.shows_board);
    app->frontend.show_page(app->frontend.self, &page);
    return true;
}

static bool toggle_bell(struct app *app, const char *arguments)
{
    app->rings = *arguments ? strcasecmp(arguments, "off") != 0 : !app->rings;
    profile_set("bell", app->rings ? "yes" : "no");
    app_note(app, NOTE_ANSWER, "The bell is %s.", app->rings ? "on" : "off");
    return true;
}

static const struct command COMMANDS[] = {
    {"undo", "", NEEDS_SEAT, play_undo, "ask to take your last move back"},
    {"hint", "", NEEDS_LOBBY, play_hint, "ask the AI for a move"},
    {"draw", "", NEEDS_SEAT, play_draw, "offer a draw"},
    {"resign", "", NEEDS_SEAT, play_resign, "give up the game"},
    {"rematch", "[LEVEL]", NEEDS_SEAT, play_rematch, "play again, with colours swapped"},
    {"accept", "", NEEDS_SEAT, play_accept, "agree to a proposal, as yes does"},
    {"decline", "", NEEDS_SEAT, play_decline, "refuse a proposal, or withdraw yours"},
    {"say", "TEXT", NEEDS_LOBBY, play_say, "chat"},
    {"addai", "[LEVEL]", NEEDS_LOBBY, play_add_ai, "give a free seat to an AI"},
    {"board", "[on|off]", NEEDS_BOARD, review_board, "print the board; with on, after every move"},
    {"stones", "", NEEDS_BOARD, review_stones, "list the stones in words"},
    {"moves", "", NEEDS_BOARD, records_show_moves, "show the record, ready to paste back"},
    {"save", "[FILE]", NEEDS_BOARD, records_save, "save as text, or as .sgf, .psq or .pos"},
    {"next", "[N]", NEEDS_BOARD, review_next, "step forward"},
    {"back", "[N]", NEEDS_BOARD, review_back, "step back"},
    {"go", "N", NEEDS_BOARD, review_go, "show the position after move N"},
    {"live", "", NEEDS_BOARD, review_live, "go to the latest move"},
    {"review", "", NEEDS_BOARD, review_start, "have the AI judge every move"},
    {"mistake", "", NEEDS_BOARD, review_mistake, "go to the review's next mistake"},
    {"cancel", "", NEEDS_NOTHING, review_cancel, "stop the review"},
    {"play", "[LEVEL]", NEEDS_BOARD, review_play_on, "play on from here, against the AI"},
    {"replay", "[FILE|GAME]", NEEDS_NOTHING, records_replay, "open a saved or past game"},
    {"ai", "[OPTIONS]", NEEDS_NOTHING, start_ai, "play the AI"},
    {"local", "[OPTIONS]", NEEDS_NOTHING, start_local, "several people at this keyboard"},
    {"demo", "[OPTIONS]", NEEDS_NOTHING, start_demo, "watch AIs play"},
    {"host", "[OPTIONS]", NEEDS_NOTHING, start_host, "host a game for the LAN"},
    {"new", "[OPTIONS]", NEEDS_NOTHING, start_new, "open a lobby on this server"},
    {"presets", "", NEEDS_NOTHING, menu_presets, "list the well-known games"},
    {"join", "[HOST] [LOBBY]", NEEDS_NOTHING, join_sit, "sit down; add code=CODE if private"},
    {"watch", "[HOST] [LOBBY]", NEEDS_NOTHING, join_watch, "be a spectator"},
    {"resume", "LOBBY", NEEDS_SERVER, start_resume, "go back to a game of yours"},
    {"list", "", NEEDS_SERVER, menu_list, "list the lobbies"},
    {"lan", "", NEEDS_NOTHING, join_lan, "find servers on the LAN"},
    {"connect", "[HOST]", NEEDS_NOTHING, join_connect, "go to another server"},
    {"disconnect", "", NEEDS_NOTHING, join_disconnect, "go back to this computer's games"},
    {"history", "[NAME]", NEEDS_SERVER, people_history, "list past games"},
    {"top", "[RULE]", NEEDS_SERVER, people_top, "show the leaderboard"},
    {"ratings", "[NAME]", NEEDS_SERVER, people_ratings, "show a player's ratings"},
    {"who", "[after=N]", NEEDS_SERVER, people_who, "list who is online"},
    {"mute", "NAME", NEEDS_SERVER, people_mute, "stop hearing someone"},
    {"unmute", "NAME", NEEDS_SERVER, people_unmute, "hear them again"},
    {"name", "[NAME]", NEEDS_NOTHING, account_name, "change your name"},
    {"register", "", NEEDS_SERVER, account_register, "keep your name, with a password"},
    {"login", "[NAME]", NEEDS_SERVER, account_login, "enter your account"},
    {"logout", "", NEEDS_SERVER, account_logout, "sign your account out everywhere"},
    {"kick", "NAME", NEEDS_SERVER, people_kick, "administrators: disconnect someone"},
    {"ban", "NAME [MINUTES]", NEEDS_SERVER, people_ban, "administrators: keep someone out"},
    {"unban", "NAME", NEEDS_SERVER, people_unban, "administrators: let them in again"},
    {"announce", "TEXT", NEEDS_SERVER, people_announce, "administrators: tell everyone"},
    {"bell", "[on|off]", NEEDS_NOTHING, toggle_bell, "ring when your turn comes"},
    {"menu", "", NEEDS_NOTHING, menu_return, "go to the menu; a running game waits"},
    {"help", "", NEEDS_NOTHING, show_help, "show this"},
    {"quit", "", NEEDS_NOTHING, start_quit, "leave, without resigning"},
};

/* The slash may be left out. */
static const struct command *find(const char *line)
{
    const char *name = strcmp(line, "?") == 0 ? "help" : line + (*line == '/');
    size_t length = strcspn(name, " ");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strlen(COMMANDS[i].name) == length && strncasecmp(COMMANDS[i].name, name, length) == 0)
            return &COMMANDS[i];
    return NULL;
}

const char *dispatch_complete(const char *start)
{
    const char *name = NULL;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strncasecmp(COMMANDS[i].name, start, strlen(start)) != 0)
            continue;
        if (name)
            return NULL;
        name = COMMANDS[i].name;
    }
    return name;
}

void dispatch_add_help(struct page *page, bool shows_board)
{
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        const struct command *command = &COMMANDS[i];
        if (shows_board && command->run == review_board)
            continue;
        page_add(page, NULL, "/%s %-*s%s", command->name,
                 USAGE_CELLS - 2 - (int)strlen(command->name), command->arguments, command->help);
    }
}

int dispatch_read_consent(const char *line)
{
    static const char *const ANSWERS[] = {"n", "y", "no", "yes"};
    int found = words_find(ANSWERS, COUNT_OF(ANSWERS), line);
    return found < 0 ? -1 : found % 2;
}

bool dispatch_is_timely(const struct app *app, const char *line)
{
    const struct lobby *lobby = view_lobby(app);
    const struct command *command = find(line);
    command_handler *run = command ? command->run : NULL;
    if (lobby && lobby_asks_me(lobby))
        return dispatch_read_consent(line) >= 0 || run == play_accept || run == play_decline ||
               run == play_undo || run == play_draw;
    return lobby && lobby->state == LOBBY_WAITING && run == play_add_ai;
}

bool dispatch_argument(struct app *app, const char *arguments, const char *question,
                       struct buffer *answer)
{
    buffer_add(answer, arguments);
    if (*arguments)
        return true;
    bool is_given = app->frontend.ask(app->frontend.self, QUESTION_TEXT, question, answer);
    app->problem.text[0] = '\0';
    return is_given;
}

static bool check_need(struct app *app, const struct command *command)
{
    const struct lobby *lobby = view_lobby(app);
    if (command->need == NEEDS_SERVER)
        return net_ensure(app);
    if (command->need == NEEDS_BOARD && !view_shown(app))
        return app_refuse(app, "/%s needs a game on the board", command->name);
    if (command->need >= NEEDS_LOBBY && !lobby)
        return app_refuse(app, "/%s needs a live game", command->name);
    if (command->need == NEEDS_SEAT && !lobby->my_seats)
        return app_refuse(app, "only a player can /%s", command->name);
    return true;
}

static bool run_line(struct app *app, const char *line)
{
    const struct command *command = find(line);
    if (!command && *line == '/')
        return app_refuse(app, "there is no command %.*s; /help lists them",
                          (int)strcspn(line, " "), line);
    if (!command)
        return play_typed(app, line);
    const char *arguments = line + strcspn(line, " ");
    arguments += strspn(arguments, " ");
    bool is_missing = !*arguments && *command->arguments && *command->arguments != '[';
    if (is_missing || (*arguments && !*command->arguments))
        return app_refuse(app, "that is typed /%s%s%s", command->name, is_missing ? " " : "",
                          command->arguments);
    return check_need(app, command) && command->run(app, arguments);
}

void dispatch_run(struct app *app, const char *line)
{
    line += strspn(line, " ");
    char *trimmed = memory_copy_text(line);
    for (size_t length = strlen(trimmed); length > 0 && trimmed[length - 1] == ' '; length--)
        trimmed[length - 1] = '\0';
    if (*trimmed && !run_line(app, trimmed) && !app->is_done)
        app_complain(app);
    free(trimmed);
    view_keep_up(app);
}
