/* What administrators can do. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "client/app/commands/paged_list.h"
#include "client/app/commands/table.h"

enum { NAME_CELLS = 22, TERM_CELLS = 30 };

/* What the command makes of the name that is left in its arguments. */
struct action_on {
    const char *result;
    bool has_reason;
};

/* An older server does not say what it found. */
static void add_extent(struct buffer *out, const struct ok_message *ok)
{
    if (strcmp(ok->found, "nobody") == 0)
        buffer_add(out, " No account or guest here has that name: check its spelling.");
    else if (*ok->address)
        buffer_printf(out, " So are guests who enter from %s.", ok->address);
    else if (*ok->found)
        buffer_add(out, " That is the name alone, and no address.");
}

static bool tell_result(struct command *command, struct problem *problem)
{
    (void)problem;
    const struct action_on *action = command->state;
    struct buffer extent = {0};
    add_extent(&extent, &command->reply->ok);
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s is %s.%s", command->arguments,
                  action->result, buffer_text(&extent));
    buffer_free(&extent);
    return true;
}

/* The name has been checked, so what an older server cannot read is the reason. */
static bool explain_refusal(struct command *command, struct problem *problem)
{
    const struct action_on *action = command->state;
    return action->has_reason && problem->code == ERROR_SYNTAX &&
           refuse(problem, ERROR_SYNTAX, "this server is too old to take a reason; leave it out");
}

/* Ends the first word, and returns what follows it. */
static char *split_word(char *words)
{
    char *end = words + strcspn(words, " ");
    char *rest = end + strspn(end, " ");
    *end = '\0';
    return rest;
}

/* The arguments are NAME [MINUTES] [REASON]. "5m" is not a reason, or it would ban for good. */
static bool act_on(struct command *command, const char *verb, bool takes_minutes,
                   const char *result, struct problem *problem)
{
    char *reason = split_word(command->arguments);
    if (!name_check(command->arguments, problem))
        return false;
    struct buffer keys = {0};
    bool is_key = reason[strcspn(reason, " =")] == '=';
    if (takes_minutes && (is_key || isdigit((unsigned char)reason[*reason == '-']))) {
        const char *minutes = reason;
        reason = split_word(reason);
        buffer_printf(&keys, " %s%s", is_key ? "" : "minutes=", minutes);
    }
    *(struct action_on *)command_keep(command, sizeof(struct action_on), NULL) =
        (struct action_on){result, *reason};
    command->otherwise = explain_refusal;
    bool is_sent =
        command_request(command, tell_result, problem, "%s %s%s%s%s", verb, command->arguments,
                        buffer_text(&keys), *reason ? " :" : "", reason);
    buffer_free(&keys);
    return is_sent;
}

static bool kick(struct command *command, struct problem *problem)
{
    return act_on(command, "KICK", false, "disconnected", problem);
}

static bool ban(struct command *command, struct problem *problem)
{
    return act_on(command, "BAN", true, "banned", problem);
}

static bool unban(struct command *command, struct problem *problem)
{
    return name_check(command->arguments, problem) &&
           act_on(command, "UNBAN", false, "no longer banned", problem);
}

static bool silence(struct command *command, struct problem *problem)
{
    return act_on(command, "SILENCE", true, "silenced", problem);
}

static bool unsilence(struct command *command, struct problem *problem)
{
    return name_check(command->arguments, problem) &&
           act_on(command, "UNSILENCE", false, "no longer silenced", problem);
}

static void add_banned(struct page *page, const struct message *row)
{
    const struct banned_message *banned = &row->banned;
    struct buffer term = {0};
    struct buffer text = {0};
    buffer_add(&term, strcmp(banned->what, "entry") == 0  ? "banned"
                      : strcmp(banned->what, "chat") == 0 ? "silenced"
                                                          : banned->what);
    if (banned->minutes > 0)
        buffer_printf(&term, " for %" PRId64 " more min", banned->minutes);
    else
        buffer_add(&term, " for good");
    page_pad(&text, banned->name, NAME_CELLS);
    page_pad(&text, term.bytes, TERM_CELLS);
    page_add(page, NULL, "%s%s", text.bytes, *banned->address ? banned->address : "name only");
    if (*row->text)
        page_add(page, NULL, "  %s", row->text);
    buffer_free(&term);
    buffer_free(&text);
}

static bool list_bans(struct command *command, struct problem *problem)
{
    static const struct paged_list BANS = {
        "BANS",     "/bans", "Bans", "Nobody is banned or silenced.", "", MESSAGE_BANNED,
        add_banned, NULL,    false};
    return paged_list_request(command, &BANS, problem);
}

static bool tell_code(struct command *command, struct problem *problem)
{
    (void)problem;
    struct page page = {0};
    buffer_printf(&page.title, "A new password for %s", command->arguments);
    page_add(&page, NULL,
             "Give this code to %s alone. It works once, for a day:", command->arguments);
    page_add(&page, NULL, "%s", command->reply->ok.code);
    page_add(&page, NULL, "They type /recover %s, and are asked for it.", command->arguments);
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

static bool reset(struct command *command, struct problem *problem)
{
    return name_check(command->arguments, problem) &&
           command_request(command, tell_code, problem, "RESET %s", command->arguments);
}

static bool tell_voided(struct command *command, struct problem *problem)
{
    (void)problem;
    struct buffer ratings = {0};
    for (const struct message *row; (row = reply_take_row(command->reply, MESSAGE_VOIDED));)
        buffer_printf(&ratings, " %s is rated %d (%+d).", row->rated.name, row->rated.rating,
                      row->rated.change);
    frontend_note(&command->app->frontend, NOTE_ANSWER, "Game %s is void.%s", command->arguments,
                  buffer_text(&ratings));
    buffer_free(&ratings);
    return true;
}

static bool void_game(struct command *command, struct problem *problem)
{
    return command_request(command, tell_voided, problem, "VOID %s", command->arguments);
}

static bool announce(struct command *command, struct problem *problem)
{
    return command_send(command, problem, "ANNOUNCE :%s", command->arguments);
}

const struct command_row ADMIN_COMMANDS[] = {
    {"kick", "NAME [WHY]", NEEDS_SERVER, kick, .help = "administrators: disconnect someone",
     OPEN_TO_GUESTS},
    {"ban", "NAME [MINUTES] [WHY]", NEEDS_SERVER, ban, .help = "administrators: keep someone out",
     OPEN_TO_GUESTS},
    {"unban", "NAME", NEEDS_SERVER, unban, .help = "administrators: let them in again",
     OPEN_TO_GUESTS},
    {"silence", "NAME [MIN] [WHY]", NEEDS_SERVER, silence,
     .help = "administrators: stop someone chatting", OPEN_TO_GUESTS},
    {"unsilence", "NAME", NEEDS_SERVER, unsilence, .help = "administrators: let them chat again",
     OPEN_TO_GUESTS},
    {"bans", "[after=N]", NEEDS_SERVER, list_bans, .help = "administrators: list bans and silences",
     OPEN_TO_GUESTS},
    {"reset", "NAME", NEEDS_SERVER, reset, .help = "administrators: get a code for a lost password",
     OPEN_TO_GUESTS},
    {"void", "GAME", NEEDS_SERVER, void_game, .help = "administrators: make a past game unrated",
     OPEN_TO_GUESTS},
    {"announce", "TEXT", NEEDS_SERVER, announce, .help = "administrators: tell everyone",
     OPEN_TO_GUESTS},
    {0},
};
