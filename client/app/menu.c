#include "client/app/menu.h"

#include <inttypes.h>
#include <string.h>

#include "client/config/profile.h"
#include "client/present/describe.h"
#include "common/base/memory.h"

enum { MAX_RESUMABLE = 5, MAX_NAMED = 3, ID_CELLS = 5, PLAYERS_CELLS = 22, GAME_CELLS = 30 };

enum place { AT_HOME = 1, AS_GUEST = 2, AS_ACCOUNT = 4, AWAY = AS_GUEST | AS_ACCOUNT };

static const struct {
    unsigned place;
    const char *command;
    const char *text;
} ENTRIES[] = {
    {AWAY, "/new", "New lobby"},
    {AT_HOME | AWAY, "/ai", "Play the computer"},
    {AT_HOME, "/host", "Host a game for a friend on this network"},
    {AT_HOME, "/lan", "Join or watch a game on this network"},
    {AT_HOME, "/local", "Play together at this keyboard"},
    {AT_HOME, "/demo", "Watch the computer play itself"},
    {AT_HOME, "/connect", "Connect to a server"},
    {AT_HOME | AWAY, "/history", "Past games"},
    {AT_HOME, "/replay", "Open a saved game"},
    {AWAY, "/top", "Leaderboard"},
    {AWAY, "/who", "Who is online"},
    {AS_GUEST, "/login", "Log in"},
    {AS_GUEST, "/register", "Register this name"},
    {AS_ACCOUNT, "/logout", "Log out"},
    {AT_HOME | AS_GUEST, "/name", "Change your name"},
    {AWAY, "/disconnect", "Leave this server"},
    {AT_HOME | AWAY, "/quit", "Quit"},
};

static void write_opponents(struct buffer *out, const struct lobby *lobby)
{
    int named = 0;
    for (int seat = 1; seat <= lobby->settings.rules.players; seat++) {
        if (seat == lobby_my_seat(lobby) || lobby->seats[seat].kind == SEAT_EMPTY)
            continue;
        if (named < MAX_NAMED)
            buffer_printf(out, "%s %s", named > 0 ? "," : " with", lobby->seats[seat].name);
        named++;
    }
    if (named > MAX_NAMED)
        buffer_printf(out, " and %d more", named - MAX_NAMED);
}

static void add_resumable(struct page *page, const struct lobby *lobby)
{
    struct buffer command = {0};
    struct buffer text = {0};
    buffer_printf(&command, "/resume %" PRId64, lobby->id);
    buffer_printf(&text, "Resume #%" PRId64, lobby->id);
    write_opponents(&text, lobby);
    buffer_add(&text, lobby_asks_me(lobby)         ? " (a proposal waits): "
                      : lobby->state == LOBBY_OVER ? " (over): "
                      : lobby_is_my_wait(lobby)    ? " (waiting): "
                      : lobby_is_my_turn(lobby)    ? " (your turn): "
                                                   : ": ");
    describe_settings(&text, &lobby->settings, &lobby->unknown_settings);
    page_add(page, command.bytes, "%s, move %d", text.bytes, lobby->ply);
    buffer_free(&command);
    buffer_free(&text);
}

static void add_lobby(struct page *page, const struct listed *listed, enum purpose purpose)
{
    int missing = listed->settings.rules.players - listed->seated;
    bool is_open = listed->state == LOBBY_WAITING && missing > 0;
    const char *verb = is_open && purpose != TO_WATCH ? "join" : "watch";
    struct buffer text = {0};
    struct buffer cell = {0};
    buffer_printf(&cell, "#%" PRId64, listed->id);
    page_pad(&text, cell.bytes, ID_CELLS);
    buffer_clear(&cell);
    for (const char *letter = listed->names; *letter; letter++)
        buffer_add_bytes(&cell, *letter == ',' ? ", " : letter, *letter == ',' ? 2 : 1);
    if (is_open)
        buffer_printf(&cell, "%s(%d open)", listed->seated ? ", " : "", missing);
    page_pad(&text, buffer_text(&cell), PLAYERS_CELLS);
    buffer_clear(&cell);
    describe_settings(&cell, &listed->settings, &listed->unknown_settings);
    page_pad(&text, cell.bytes, GAME_CELLS);
    buffer_add(&text, listed->state == LOBBY_OVER ? "finished" : verb);
    if (*listed->unknown_state)
        buffer_printf(&text, " (%s)", listed->unknown_state);
    if (listed->watchers > 0)
        buffer_printf(&text, " (%d watching)", listed->watchers);
    buffer_clear(&cell);
    buffer_printf(&cell, "/%s %" PRId64, verb, listed->id);
    page_add(page, cell.bytes, "%s", text.bytes);
    buffer_free(&text);
    buffer_free(&cell);
}

/* Those that wait for a player come first. */
static void add_lobbies(struct page *page, const struct listing *listing)
{
    const struct model *model = listing->model;
    int before = page->count;
    for (enum lobby_state state = 0; state < LOBBY_STATE_COUNT; state++)
        for (int i = 0; i < model->listed_count; i++)
            if (model->listed[i].state == state && !model_lobby(model, model->listed[i].id))
                add_lobby(page, &model->listed[i], listing->purpose);
    if (page->count == before)
        page_add(page, NULL, "Nobody else has a lobby open.");
}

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

void menu_build(const struct listing *listing, struct page *page)
{
    const struct net *net = listing->net;
    const struct model *model = listing->model;
    const struct login *login = &net->login;
    if (net_destination(net))
        return;
    bool is_home = !net_is_shared(net);
    unsigned place = is_home ? AT_HOME : login->is_account ? AS_ACCOUNT : AS_GUEST;
    buffer_printf(&page->title, "You are %s", *login->name ? login->name : login->wanted);
    if (net_kind(net) == SERVER_HOSTED)
        buffer_add(&page->title, ", and hosting");
    if (net_kind(net) == SERVER_REMOTE) {
        buffer_add(&page->title, " on ");
        endpoint_write(&page->title, &net->connector.endpoint);
    }
    for (int i = model->lobby_count - 1; i >= 0 && page->count < MAX_RESUMABLE; i--)
        if (model->lobbies[i]->my_seats && !(is_home && lobby_is_untouched(model->lobbies[i])))
            add_resumable(page, model->lobbies[i]);
    if (!is_home)
        add_lobbies(page, listing);
    if (page->count > 0)
        page_add(page, NULL, "%s", "");
    for (int i = 0; i < COUNT_OF(ENTRIES); i++) {
        if (!(ENTRIES[i].place & place))
            continue;
        if (strcmp(ENTRIES[i].command, "/connect") == 0)
            add_last_server(page);
        page_add(page, ENTRIES[i].command, "%s", ENTRIES[i].text);
    }
}

void menu_build_lobbies(const struct listing *listing, struct page *page)
{
    const struct model *model = listing->model;
    buffer_add(&page->title, "Lobbies");
    for (int i = model->lobby_count - 1; i >= 0; i--)
        if (model->lobbies[i]->my_seats)
            add_resumable(page, model->lobbies[i]);
    add_lobbies(page, listing);
}
