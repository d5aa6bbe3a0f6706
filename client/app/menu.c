#include "client/app/menu.h"

#include <limits.h>
#include <string.h>

#include "client/app/menu_lobbies.h"
#include "client/config/profile.h"
#include "client/present/describe.h"
#include "client/present/standings.h"
#include "common/base/memory.h"
#include "common/base/number.h"

enum { MAX_OWN_LOBBIES = 5, MAX_MENU_TOURNAMENTS = 2, PEOPLE_LINES = 2, PLAIN_PEOPLE = 10 };

enum place { AT_HOME = 1, AS_GUEST = 2, AS_ACCOUNT = 4, AWAY = AS_GUEST | AS_ACCOUNT };

/* Beside an entry's places: its command is closed to those who come by ssh. */
enum { NOT_BY_SSH = 8 };

static const struct {
    unsigned place;
    const char *command;
    const char *text;
} ENTRIES[] = {
    {AWAY, "/new", "New lobby"},
    {AT_HOME | AWAY, "/ai", "Play the computer"},
    {AT_HOME | AWAY, "/learn", "Learn to play"},
    {AT_HOME | AWAY, "/puzzle", "Solve puzzles"},
    {AWAY, "/challenge", "Challenge someone"},
    {AWAY, "/watch --best", "Watch the best game"},
    {AWAY, "/tournament", "Tournaments"},
    {AT_HOME | NOT_BY_SSH, "/host", "Host a game for a friend on this network"},
    {AT_HOME | NOT_BY_SSH, "/lan", "Join or watch a game on this network"},
    {AT_HOME, "/local", "Play together at this keyboard"},
    {AT_HOME, "/demo", "Watch the computer play itself"},
    {AT_HOME | NOT_BY_SSH, "/connect", "Connect to a server"},
    {AT_HOME | AWAY, "/history", "Past games"},
    {AT_HOME | NOT_BY_SSH, "/replay", "Open a saved game"},
    {AT_HOME | AWAY, "/analyse", "Analysis board"},
    {AWAY, "/top", "Leaderboard"},
    {AWAY, "/who", "Who is online"},
    {AS_GUEST, "/login", "Log in"},
    {AS_GUEST, "/register", "Register this name"},
    {AS_ACCOUNT, "/logout", "Log out"},
    {AT_HOME | AS_GUEST, "/name", "Change your name"},
    {AWAY | NOT_BY_SSH, "/disconnect", "Leave this server"},
    {AT_HOME | AWAY, "/quit", "Quit"},
};

static void add_last_server(struct page *page)
{
    struct profile_value server = profile_get("server");
    struct buffer command = {0};
    buffer_printf(&command, "/connect %s", server.text);
    if (*server.text)
        page_add(page, command.bytes, "Connect to %.*s", (int)strcspn(server.text, " "),
                 server.text);
    buffer_free(&command);
}

static void add_entries(struct page *page, const struct net *net)
{
    unsigned place = !net_is_shared(net) ? AT_HOME : net->login.is_account ? AS_ACCOUNT : AS_GUEST;
    int first = page->count;
    for (int i = 0; i < COUNT_OF(ENTRIES); i++) {
        if (!(ENTRIES[i].place & place) ||
            (net->connector.guest && (ENTRIES[i].place & NOT_BY_SSH)))
            continue;
        if (strcmp(ENTRIES[i].command, "/connect") == 0)
            add_last_server(page);
        page_add(page, ENTRIES[i].command, "%s", ENTRIES[i].text);
    }
    if (place != AT_HOME)
        page_mark_short(page, first);
}

static void add_people(struct page *page, const struct listing *listing, int most)
{
    const struct model *model = listing->model;
    int others = model->online - 1;
    if (model->online == 0)
        return;
    page_add(page, NULL, "%s", "");
    if (others == 0)
        page_add(page, NULL, "Nobody else is online.");
    else
        page_add(page, NULL, "%d other%s online:", others, others == 1 ? " is" : "s are");
    int first = page->count;
    for (int i = 0; i < model->people_count && page->count - first < most; i++) {
        if (strcmp(model->people[i].name, listing->net->login.name) == 0)
            continue;
        struct buffer command = {0};
        struct buffer text = {0};
        buffer_printf(&command, "/player %s", model->people[i].name);
        describe_person(&text, &model->people[i]);
        page_add(page, command.bytes, "%s", text.bytes);
        buffer_free(&command);
        buffer_free(&text);
    }
    page_mark_short(page, first);
}

static void write_title(struct buffer *out, const struct net *net)
{
    buffer_printf(out, "You are %s", *net->login.name ? net->login.name : net->login.wanted);
    if (net_kind(net) == SERVER_HOSTED)
        buffer_add(out, ", and hosting");
    if (net_kind(net) == SERVER_REMOTE) {
        buffer_add(out, " on ");
        endpoint_write(out, &net->connector.endpoint);
    }
}

/* In at most that many lines, or three if that is fewer. */
static void add_lobbies(struct page *page, const struct listing *listing, bool is_narrow, int lines)
{
    bool is_home = !net_is_shared(listing->net);
    int first = page->count;
    int own = (int)number_clamp(is_home ? lines - 1 : lines / 2, 1, MAX_OWN_LOBBIES);
    int unshown = menu_lobbies_add_own(page, listing->model, !is_home, own);
    int rest = (int)number_clamp(lines - 1 - (page->count - first), 1, INT_MAX);
    if (!is_home)
        unshown += menu_lobbies_add_others(page, listing, is_narrow, rest);
    if (unshown > 0)
        page_add(page, "/list", "And %d more", unshown);
}

/* Those that are not over: first the user's own, and the newest first. */
static void add_tournaments(struct page *page, const struct model *model)
{
    int most = page->count + MAX_MENU_TOURNAMENTS;
    for (int is_own = 1; is_own >= 0; is_own--) {
        for (int i = model->tournament_count - 1; i >= 0 && page->count < most; i--) {
            const struct listed_tournament *each = &model->tournaments[i];
            if (each->state != LOBBY_OVER && each->is_entered == is_own)
                standings_add_tournament(page, each);
        }
    }
}

void menu_build(const struct listing *listing, struct menu_room room, struct page *page)
{
    const struct net *net = listing->net;
    bool is_plain = room.columns == 0;
    if (net_destination(net))
        return;
    write_title(&page->title, net);
    if (net_is_shared(net) && listing->purpose == TO_BROWSE)
        page_add(page, "/seek", "Play now");
    add_tournaments(page, listing->model);

    struct page foot = {0};
    if (net_is_shared(net))
        add_people(&foot, listing, is_plain ? PLAIN_PEOPLE : PEOPLE_LINES * room.columns);
    page_add(&foot, NULL, "%s", "");
    add_entries(&foot, net);
    add_lobbies(page, listing, !is_plain,
                is_plain ? INT_MAX
                         : room.lines - page->count - page_lay_out(&foot, room.columns, NULL));
    /* An empty line has nothing to set apart at the top. */
    page_take_rows(page, &foot, page->count == 0);
}

void menu_build_lobbies(const struct listing *listing, bool is_narrow, struct page *page)
{
    buffer_add(&page->title, "Lobbies");
    menu_lobbies_add_own(page, listing->model, true, INT_MAX);
    menu_lobbies_add_others(page, listing, is_narrow, INT_MAX);
}
