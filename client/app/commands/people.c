#include <inttypes.h>
#include <time.h>

#include "client/app/commands/handlers.h"
#include "client/model/fields.h"
#include "client/present/describe.h"

enum { NAME_CELLS = 22, RANK_CELLS = 5, RESULT_CELLS = 30 };

/* One of the server's paged lists. */
struct listing {
    const char *verb;
    const char *command;
    const char *title;
    const char *if_empty;
    const char *key_of_word; /* what a bare argument is sent as */
    void (*add_row)(struct page *page, const struct line *line);
    void (*add_ending)(struct page *page, const char *arguments); /* or NULL */
};

static void add_person(struct page *page, const char *name, struct buffer *text)
{
    struct buffer command = {0};
    buffer_printf(&command, "/history %s", name);
    page_add(page, command.bytes, "%s", buffer_text(text));
    buffer_free(&command);
    buffer_free(text);
}

static void add_online(struct page *page, const struct line *line)
{
    struct buffer text = {0};
    page_pad(&text, field_text(line, "name"), NAME_CELLS);
    buffer_printf(&text, "%s%s", field_is(line, "account", "yes") ? "account" : "guest",
                  field_is(line, "playing", "yes") ? ", playing" : "");
    add_person(page, field_text(line, "name"), &text);
}

static void write_rating(struct buffer *out, const struct line *line)
{
    buffer_printf(out, "%s, give or take %s, after %s game%s", field_text(line, "rating"),
                  field_text(line, "rd"), field_text(line, "games"),
                  field_is(line, "games", "1") ? "" : "s");
}

static void add_ranked(struct page *page, const struct line *line)
{
    struct buffer text = {0};
    page_pad(&text, field_text(line, "rank"), RANK_CELLS);
    page_pad(&text, field_text(line, "name"), NAME_CELLS);
    write_rating(&text, line);
    add_person(page, field_text(line, "name"), &text);
}

/* Each rule has a leaderboard of its own. */
static void add_other_rules(struct page *page, const char *arguments)
{
    page_add(page, NULL, "%s", "");
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        const char *named = strcasestr(arguments, RULE_NAMES[rule]);
        if (named && strcspn(named, " ") == strlen(RULE_NAMES[rule]))
            continue;
        struct buffer command = {0};
        buffer_printf(&command, "/top %s", RULE_NAMES[rule]);
        page_add(page, command.bytes, "The %s leaderboard", RULE_NAMES[rule]);
        buffer_free(&command);
    }
}

static void add_rating(struct page *page, const struct line *line)
{
    struct buffer text = {0};
    write_rating(&text, line);
    page_add(page, NULL, "%-12s%s", field_text(line, "rule"), text.bytes);
    buffer_free(&text);
}

/* "ann beat bob", or "ann drew with bob". */
static void write_result(struct buffer *out, const struct line *line)
{
    int winner = (int)field_number(line, "winner", MAX_PLAYERS);
    int first = winner ? winner : 1;
    const char *verb = winner                                ? " beat "
                       : field_is(line, "reason", "aborted") ? " did not play "
                                                             : " drew with ";
    struct buffer others = {0};
    const char *names = field_text(line, "names");
    for (int color = 1; *names; color++) {
        int length = (int)strcspn(names, ",");
        buffer_printf(color == first ? out : &others, "%s%.*s",
                      color != first && others.length > 0 ? ", " : "", length, names);
        names += length + (names[length] == ',');
    }
    buffer_printf(out, "%s%s", verb, buffer_text(&others));
    buffer_free(&others);
}

static void add_played(struct page *page, const struct line *line)
{
    char day[sizeof "2000-12-31 23:59"] = "";
    struct tm ended;
    if (localtime_r(&(time_t){field_number(line, "ended", INT32_MAX * INT64_C(64))}, &ended))
        strftime(day, sizeof day, "%Y-%m-%d %H:%M", &ended);
    struct buffer cell = {0};
    struct buffer text = {0};
    write_result(&cell, line);
    buffer_printf(&cell, " in %s", field_text(line, "plies"));
    page_pad(&text, cell.bytes, RESULT_CELLS);
    struct settings settings;
    struct problem ignored;
    if (settings_read(line, &settings, &ignored))
        describe_settings(&text, &settings);
    settings_free(&settings);
    buffer_clear(&cell);
    buffer_printf(&cell, "/replay %" PRId64, field_id(line));
    page_add(page, cell.bytes, "%s  %s", day, text.bytes);
    buffer_free(&cell);
    buffer_free(&text);
}

static void add_more(struct page *page, const struct listing *listing, const char *arguments,
                     const char *next)
{
    const char *after = strstr(arguments, "after=");
    int length = (int)(after ? (size_t)(after - arguments) : strlen(arguments));
    struct buffer command = {0};
    buffer_printf(&command, "%s %.*s%safter=%s", listing->command, length, arguments,
                  length > 0 && !after ? " " : "", next);
    page_add(page, command.bytes, "More");
    buffer_free(&command);
}

static bool show_listing(struct app *app, const struct listing *listing, const char *arguments)
{
    bool has_word = *arguments && arguments[strcspn(arguments, " =")] != '=';
    if (!app_ask(app, "%s %s%s", listing->verb, has_word ? listing->key_of_word : "", arguments))
        return false;
    struct page page = {0};
    buffer_add(&page.title, listing->title);
    if (has_word)
        buffer_printf(&page.title, ": %.*s", (int)strcspn(arguments, " "), arguments);
    char *rest = app->reply.lines.bytes;
    for (char *text; (text = strsep(&rest, "\n")) && *text;) {
        struct line line;
        if (line_parse(&line, text, strlen(text), &app->problem))
            listing->add_row(&page, &line);
    }
    const char *next = line_value(&app->reply.line, "next");
    if (page.count == 0)
        page_add(&page, NULL, "%s", listing->if_empty);
    if (next)
        add_more(&page, listing, arguments, next);
    if (listing->add_ending)
        listing->add_ending(&page, arguments);
    app->frontend.show_page(app->frontend.self, &page);
    return true;
}

bool people_who(struct app *app, const char *arguments)
{
    static const struct listing WHO = {"WHO", "/who", "Online", "Nobody.", "", add_online, NULL};
    return show_listing(app, &WHO, arguments);
}

bool people_top(struct app *app, const char *arguments)
{
    static const struct listing TOP = {
        "TOP",   "/top",     "Leaderboard",  "Nobody is rated yet under this rule.",
        "rule=", add_ranked, add_other_rules};
    return show_listing(app, &TOP, *arguments ? arguments : RULE_NAMES[RULE_FREESTYLE]);
}

bool people_history(struct app *app, const char *arguments)
{
    static const struct listing HISTORY = {
        "HISTORY", "/history", "Past games", "No game has been finished yet.",
        "",        add_played, NULL};
    return show_listing(app, &HISTORY, arguments);
}

bool people_ratings(struct app *app, const char *arguments)
{
    static const struct listing RATINGS = {
        "RATINGS", "/ratings", "Ratings", "No rated game has been played yet.",
        "",        add_rating, NULL};
    return show_listing(app, &RATINGS, arguments);
}

static bool act_on(struct app *app, const char *verb, const char *name, const char *keys,
                   const char *result)
{
    if (!app_ask(app, "%s %s%s", verb, name, keys))
        return false;
    app_note(app, NOTE_ANSWER, "%s is %s.", name, result);
    return true;
}

static void forget_muted(struct buffer *muted, const char *name)
{
    struct buffer kept = {0};
    char *rest = muted->bytes;
    for (const char *each; (each = strsep(&rest, "\n"));)
        if (*each && !name_equal(each, name))
            buffer_printf(&kept, "\n%s", each);
    buffer_free(muted);
    *muted = kept;
}

bool people_mute(struct app *app, const char *arguments)
{
    if (!name_check(arguments, &app->problem) || !act_on(app, "MUTE", arguments, "", "muted"))
        return false;
    forget_muted(&app->identity.muted, arguments);
    buffer_printf(&app->identity.muted, "\n%s", arguments);
    return true;
}

bool people_unmute(struct app *app, const char *arguments)
{
    if (!name_check(arguments, &app->problem))
        return false;
    forget_muted(&app->identity.muted, arguments);
    return act_on(app, "UNMUTE", arguments, "", "no longer muted");
}

bool people_kick(struct app *app, const char *arguments)
{
    return act_on(app, "KICK", arguments, "", "disconnected");
}

bool people_ban(struct app *app, const char *arguments)
{
    size_t length = strcspn(arguments, " ");
    const char *minutes = arguments + length + strspn(arguments + length, " ");
    struct buffer name = {0};
    struct buffer keys = {0};
    buffer_add_bytes(&name, arguments, length);
    buffer_printf(&keys, "%s%s", *minutes && !strchr(minutes, '=') ? " minutes=" : " ", minutes);
    bool is_banned = act_on(app, "BAN", name.bytes, keys.bytes, "banned");
    buffer_free(&name);
    buffer_free(&keys);
    return is_banned;
}

bool people_unban(struct app *app, const char *arguments)
{
    return act_on(app, "UNBAN", arguments, "", "no longer banned");
}

bool people_announce(struct app *app, const char *arguments)
{
    return app_send(app, "ANNOUNCE :%s", arguments);
}
