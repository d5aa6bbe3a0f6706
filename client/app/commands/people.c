#include "client/app/commands/people.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "client/app/commands/paged_list.h"
#include "client/app/commands/table.h"
#include "client/present/describe.h"
#include "common/base/words.h"

enum { NAME_CELLS = 22, RANK_CELLS = 5, RESULT_CELLS = 30 };

static void add_person(struct page *page, const char *verb, const char *name, struct buffer *text)
{
    struct buffer command = {0};
    buffer_printf(&command, "%s %s", verb, name);
    page_add(page, command.bytes, "%s", buffer_text(text));
    buffer_free(&command);
    buffer_free(text);
}

static void add_online_as(struct page *page, const char *verb, const struct online_message *online)
{
    struct buffer text = {0};
    page_pad(&text, online->name, NAME_CELLS);
    buffer_printf(&text, "%s%s%s", online->is_account ? "account" : "guest",
                  describe_bot(online->is_bot), online->is_playing ? ", playing" : "");
    if (online->rating)
        buffer_printf(&text, ", rated %d", online->rating);
    add_person(page, verb, online->name, &text);
}

static void add_online(struct page *page, const struct message *row)
{
    add_online_as(page, "/player", &row->online);
}

static void add_online_plainly(struct page *page, const struct message *row)
{
    add_online_as(page, "/history", &row->online);
}

static void add_how_to_reach(struct page *page, const char *arguments)
{
    (void)arguments;
    page_add(page, NULL, "To reach one of them: /challenge NAME, or /tell NAME TEXT.");
}

static void add_opponent(struct page *page, const struct message *row)
{
    add_online_as(page, "/challenge", &row->online);
}

static void write_rating(struct buffer *out, const struct rating_message *rating)
{
    buffer_printf(out, "%d, give or take %d, after %" PRId64 " game%s", rating->rating,
                  rating->deviation, rating->games, rating->games == 1 ? "" : "s");
}

static void add_ranked(struct page *page, const struct message *row)
{
    struct buffer text = {0};
    buffer_printf(&text, "%-*" PRId64 " ", RANK_CELLS - 1, row->rating.rank);
    page_pad(&text, row->rating.name, NAME_CELLS);
    write_rating(&text, &row->rating);
    add_person(page, "/history", row->rating.name, &text);
}

/* As a word of its own, or as a key's value. */
static bool mentions(const char *arguments, const char *word)
{
    for (size_t length; *arguments; arguments += length + strspn(arguments + length, " =")) {
        length = strcspn(arguments, " =");
        if (length == strlen(word) && strncasecmp(arguments, word, length) == 0)
            return true;
    }
    return false;
}

static bool asks_for_bots(const char *arguments)
{
    return mentions(arguments, "bots") && !mentions(arguments, "no");
}

static void add_leaderboard(struct page *page, int rule, bool is_of_bots)
{
    struct buffer command = {0};
    buffer_printf(&command, "/top %s%s", RULE_NAMES[rule], is_of_bots ? " bots=yes" : "");
    page_add(page, command.bytes, "The %s leaderboard%s", RULE_NAMES[rule],
             is_of_bots ? " of bots" : "");
    buffer_free(&command);
}

/* Each rule has a leaderboard of people, and one of bots. */
static void add_other_leaderboards(struct page *page, const char *arguments)
{
    bool is_of_bots = asks_for_bots(arguments);
    page_add(page, NULL, "%s", "");
    for (int rule = 0; rule < RULE_COUNT; rule++)
        add_leaderboard(page, rule, is_of_bots != mentions(arguments, RULE_NAMES[rule]));
}

static void add_rating(struct page *page, const struct message *row)
{
    struct buffer text = {0};
    write_rating(&text, &row->rating);
    const struct announced_rule *rule = &row->rating.rule;
    page_add(page, NULL, "%-12s%s", *rule->unknown ? rule->unknown : RULE_NAMES[rule->known],
             text.bytes);
    buffer_free(&text);
}

/* "ann beat bob", or "ann drew with bob". */
static void write_result(struct buffer *out, const struct played_message *played)
{
    int winner = keyword_is_known(&played->winner) ? played->winner.index : NO_STONE;
    int first = winner ? winner : 1;
    const char *verb = winner                                ? " beat "
                       : played->reason.index == END_ABORTED ? " did not play "
                                                             : " drew with ";
    struct buffer others = {0};
    const char *names = played->names;
    for (int color = 1; *names; color++) {
        int length = (int)strcspn(names, ",");
        buffer_printf(color == first ? out : &others, "%s%.*s",
                      color != first && others.length > 0 ? ", " : "", length, names);
        names += length + (names[length] == ',');
    }
    buffer_printf(out, "%s%s", verb, buffer_text(&others));
    buffer_free(&others);
}

static void add_played(struct page *page, const struct message *row)
{
    const struct played_message *played = &row->played;
    char day[sizeof "2000-12-31 23:59"] = "";
    struct tm ended;
    if (localtime_r(&(time_t){played->ended_unix_seconds}, &ended))
        strftime(day, sizeof day, "%Y-%m-%d %H:%M", &ended);
    struct buffer cell = {0};
    struct buffer text = {0};
    write_result(&cell, played);
    buffer_printf(&cell, " in %d", played->plies);
    if (!keyword_is_known(&played->reason))
        buffer_printf(&cell, " (%s)", played->reason.text);
    page_pad(&text, cell.bytes, RESULT_CELLS);
    describe_settings(&text, &played->settings.known, &played->settings.unknown);
    buffer_clear(&cell);
    buffer_printf(&cell, "/replay %" PRId64, row->id);
    page_add(page, cell.bytes, "%s  %s", day, text.bytes);
    buffer_free(&cell);
    buffer_free(&text);
}

static const struct paged_list WHO = {
    "WHO", "/who", "Online", "Nobody.", "", MESSAGE_ONLINE, .add_row = add_online};

static bool list_online(struct command *command, struct problem *problem)
{
    struct paged_list list = WHO;
    if (!command->app->frontend.type->shows_board) {
        list.add_row = add_online_plainly;
        list.add_ending = add_how_to_reach;
    }
    return paged_list_request(command, &list, problem);
}

bool people_list_opponents(struct command *command, struct problem *problem)
{
    struct paged_list list = WHO;
    list.title = "Choose an opponent";
    list.if_empty = "Nobody else is online. /challenge NAME waits for someone to come.";
    list.add_row = add_opponent;
    list.omits_user = true;
    return paged_list_request(command, &list, problem);
}

static const struct paged_list TOP = {
    "TOP",   "/top",         "Leaderboard", "Nobody is rated yet under this rule.",
    "rule=", MESSAGE_RANKED, add_ranked,    .add_ending = add_other_leaderboards};

static bool explain_no_bots(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "rank bots apart");
}

static bool list_bots(struct command *command, struct problem *problem)
{
    struct paged_list list = TOP;
    list.title = "Leaderboard of bots";
    if (strcasecmp(command->arguments, "bots") == 0)
        command_set_arguments(command, "freestyle bots=yes");
    command->otherwise = explain_no_bots;
    return paged_list_request(command, &list, problem);
}

static bool show_first_rule(struct command *command, struct problem *problem)
{
    command_set_arguments(command, RULE_NAMES[0]);
    return paged_list_request(command, &TOP, problem);
}

/* An older server refuses a later rule. */
static bool show_or_try_next_rule(struct command *command, struct problem *problem)
{
    int next = words_find(RULE_NAMES, RULE_COUNT, command->arguments) + 1;
    if (command->reply->rows)
        return paged_list_show(command, problem);
    if (next == RULE_COUNT)
        return show_first_rule(command, problem);
    command_set_arguments(command, RULE_NAMES[next]);
    command->otherwise = show_first_rule;
    return command_request(command, show_or_try_next_rule, problem, "TOP rule=%s",
                           RULE_NAMES[next]);
}

/* With no rule named, the first under which someone is rated. */
static bool list_leaders(struct command *command, struct problem *problem)
{
    if (asks_for_bots(command->arguments))
        return list_bots(command, problem);
    if (*command->arguments)
        return paged_list_request(command, &TOP, problem);
    bool is_sent = show_first_rule(command, problem);
    command->step = show_or_try_next_rule;
    return is_sent;
}

static bool list_history(struct command *command, struct problem *problem)
{
    static const struct paged_list HISTORY = {
        "HISTORY",  "/history", "Past games", "no finished game to show.", "", MESSAGE_PLAYED,
        add_played, NULL,       false};
    return paged_list_request(command, &HISTORY, problem);
}

static bool list_ratings(struct command *command, struct problem *problem)
{
    static const struct paged_list RATINGS = {"RATINGS",        "/ratings", "Ratings",
                                              "no rating yet.", "",         MESSAGE_RATING,
                                              add_rating,       NULL,       false};
    return paged_list_request(command, &RATINGS, problem);
}

const struct command_row PEOPLE_COMMANDS[] = {
    {"history", "[NAME]", NEEDS_SERVER, list_history, .help = "list past games", OPEN_TO_GUESTS},
    {"top", "[RULE|bots]", NEEDS_SERVER, list_leaders, .help = "show the leaderboard",
     OPEN_TO_GUESTS},
    {"ratings", "[NAME]", NEEDS_SERVER, list_ratings, .help = "show a player's ratings",
     OPEN_TO_GUESTS},
    {"who", "[after=N]", NEEDS_SERVER, list_online, .help = "list who is online", OPEN_TO_GUESTS},
    {0},
};
