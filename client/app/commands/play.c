#include "client/app/commands/play.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/commands/dispatch.h"
#include "client/app/commands/handlers.h"
#include "client/app/commands/records.h"
#include "client/app/view.h"
#include "client/present/describe.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"

enum { TYPED_POINT_BYTES = 16 };

bool play_parse_point(const char *text, const struct rules *rules, struct point *at)
{
    char first[TYPED_POINT_BYTES] = "";
    char second[TYPED_POINT_BYTES] = "";
    char more;
    int words = sscanf(text, " %15[^ ,]%*[ ,]%15[^ ,] %c", first, second, &more);
    int row;
    int column;
    if (words == 1 && rules->width == MIN_SIDE && rules->height == MIN_SIDE &&
        number_parse_int(first, 0, MIN_SIDE * MIN_SIDE - 1, &column)) {
        *at = point_at(column % MIN_SIDE, MIN_SIDE - 1 - column / MIN_SIDE);
        return true;
    }
    if (words == 2 && number_parse_int(first, 1, rules->height, &row) &&
        number_parse_int(second, 1, rules->width, &column)) {
        *at = point_at(column - 1, row - 1);
        return true;
    }
    char joined[2 * TYPED_POINT_BYTES];
    snprintf(joined, sizeof joined, "%s%s", first, second);
    bool is_split = words == 2 && !strpbrk(first, "0123456789");
    return (words == 1 || is_split) && point_parse(joined, at);
}

static bool check_turn(struct app *app, const struct lobby *lobby)
{
    if (!lobby)
        return app_refuse(app, "this is a record; /play plays on from here");
    if (!lobby->my_seats)
        return app_refuse(app, "you are only watching");
    if (lobby->state != LOBBY_PLAYING)
        return app_refuse(app, lobby->state == LOBBY_OVER ? "the game is over"
                                                          : "the game has not begun");
    if (!lobby_is_my_turn(lobby))
        return app_refuse(app, "it is not your turn");
    if (!view_is_live(app))
        return app_refuse(app, "this is an earlier position; /live goes back to the game");
    return true;
}

static bool toggle_offer(struct app *app, const struct lobby *lobby, struct point at)
{
    struct points *offers = &app->play.offers;
    if (board_get(&lobby->board, at) != NO_STONE)
        return app_refuse(app, "%s is not an empty point", describe_point(at).text);
    int kept = 0;
    for (int i = 0; i < offers->count; i++)
        if (!point_equal(offers->items[i], at))
            offers->items[kept++] = offers->items[i];
    if (kept == offers->count) {
        offers->items = memory_resize(offers->items, (size_t)kept + 1, sizeof *offers->items);
        offers->items[kept++] = at;
    }
    offers->count = kept;
    if (kept < lobby->due.count) {
        app_note(app, NOTE_ANSWER, "%d of %d marked.", kept, lobby->due.count);
        return true;
    }
    /* The last mark comes off again, so that after a refusal the others need not be redone. */
    struct buffer list = {0};
    points_write(&list, offers->items, offers->count);
    offers->count -= offers->count > 0;
    bool is_sent = view_answer(app, lobby->due.number, "OFFER", buffer_text(&list));
    buffer_free(&list);
    return is_sent;
}

static bool play_point(struct app *app, const struct lobby *lobby, struct point at)
{
    struct play *play = &app->play;
    bool is_repeated = play->has_forced_move && point_equal(at, play->forced_move);
    play->has_forced_move = false;
    if (is_repeated)
        return true;
    if (!check_turn(app, lobby))
        return false;
    int64_t turn = lobby->due.number;
    if (lobby->due.kind == ACTION_OFFER)
        return toggle_offer(app, lobby, at);
    if (lobby->due.kind == ACTION_PICK)
        return view_answer(app, turn, "CHOOSE", point_name(at).text);
    if (points_contain(&lobby->due.fouls, at) &&
        !app_confirm(app, "%s is forbidden to Black, and loses. Play it anyway?",
                     describe_point(at).text))
        return true;
    return view_answer(app, turn, "MOVE", point_name(at).text);
}

static bool offer_all(struct app *app, const struct lobby *lobby, const char *line)
{
    struct buffer list = {0};
    while (*line) {
        int length = (int)strcspn(line, ", ");
        buffer_printf(&list, "%s%.*s", list.length > 0 ? "," : "", length, line);
        line += length + (int)strspn(line + length, ", ");
    }
    struct points offers;
    bool is_sent = points_parse(list.bytes, &offers, &app->problem) &&
                   view_answer(app, lobby->due.number, "OFFER", buffer_text(&list));
    points_free(&offers);
    buffer_free(&list);
    return is_sent;
}

static bool refuse_typing(struct app *app, const struct lobby *lobby, const char *line)
{
    if (!lobby)
        return app_refuse(app, "\"%s\" is not a command; /help lists them", line);
    const struct rules *rules = &lobby->settings.rules;
    return app_refuse(app, "that is not a move: type a point from A1 to %s, or /help",
                      describe_point(point_at(rules->width - 1, rules->height - 1)).text);
}

bool play_typed(struct app *app, const char *line)
{
    const struct lobby *lobby = view_lobby(app);
    const struct lobby *shown = view_shown(app);
    bool is_my_turn = lobby && lobby_is_my_turn(lobby);
    int consent = dispatch_read_consent(line);
    int number;
    struct point at;
    if (consent >= 0 && lobby)
        return consent ? play_accept(app, "") : play_decline(app, "");
    if (words_find(CHOICE_NAMES, CHOICE_COUNT, line) >= 0 ||
        (is_my_turn && lobby->due.kind == ACTION_COUNT && number_parse_int(line, 0, 99, &number)))
        return shown ? check_turn(app, lobby) && view_answer(app, lobby->due.number, "CHOOSE", line)
                     : refuse_typing(app, shown, line);
    if (shown && play_parse_point(line, &shown->settings.rules, &at))
        return play_point(app, lobby, at);
    if (is_my_turn && lobby->due.kind == ACTION_OFFER)
        return offer_all(app, lobby, line);
    if (!shown && number_parse_int(line, 1, INT32_MAX, &number)) {
        const struct listed *listed = model_listed(&app->model, number);
        bool is_open = !listed || listed->state == LOBBY_WAITING;
        return is_open ? join_sit(app, line) : join_watch(app, line);
    }
    if (records_looks_like_one(line))
        return records_open_pasted(app, line);
    return refuse_typing(app, shown, line);
}

bool play_say(struct app *app, const char *arguments)
{
    return app_send(app, "SAY %" PRId64 " :%s", app->view.lobby, arguments);
}

static bool propose(struct app *app, enum proposal proposal)
{
    return app_send(app, "ASK %" PRId64 " %s", app->view.lobby, PROPOSAL_NAMES[proposal]);
}

bool play_undo(struct app *app, const char *arguments)
{
    (void)arguments;
    return propose(app, PROPOSAL_UNDO);
}

bool play_draw(struct app *app, const char *arguments)
{
    (void)arguments;
    return propose(app, PROPOSAL_DRAW);
}

/* A bare number is a level; anything else is ADDAI's own keys. */
static const char *level_key(const char *arguments)
{
    return *arguments && !strchr(arguments, '=') ? "level=" : "";
}

bool play_rematch(struct app *app, const char *arguments)
{
    const struct lobby *lobby = view_lobby(app);
    if (lobby->state != LOBBY_OVER)
        return app_refuse(app, "a rematch comes after the game");
    if (*arguments && lobby_count_others(lobby, SEAT_AI) == 0)
        return app_refuse(app, "there is no AI here to give a level to");
    for (int seat = 1; *arguments && seat <= MAX_PLAYERS; seat++) {
        lobby = view_lobby(app);
        if (lobby && lobby->seats[seat].kind == SEAT_AI &&
            !app_ask(app, "ADDAI %" PRId64 " seat=%d %s%s", lobby->id, seat, level_key(arguments),
                     arguments))
            return false;
    }
    return propose(app, PROPOSAL_REMATCH);
}

bool play_add_ai(struct app *app, const char *arguments)
{
    return app_send(app, "ADDAI %" PRId64 " %s%s", app->view.lobby, level_key(arguments),
                    arguments);
}

bool play_accept(struct app *app, const char *arguments)
{
    (void)arguments;
    const struct lobby *lobby = view_lobby(app);
    if (!lobby_asks_me(lobby))
        return app_refuse(app, "there is no proposal to agree to");
    return propose(app, lobby->proposal);
}

bool play_decline(struct app *app, const char *arguments)
{
    (void)arguments;
    if (!view_lobby(app)->proposers)
        return app_refuse(app, "there is no proposal to refuse");
    return app_send(app, "DECLINE %" PRId64, app->view.lobby);
}

bool play_resign(struct app *app, const char *arguments)
{
    (void)arguments;
    const struct lobby *lobby = view_lobby(app);
    int64_t id = lobby->id;
    if (lobby->state != LOBBY_PLAYING)
        return app_refuse(app, "no game is running");
    if (!app->frontend.is_scripted && !app_confirm(app, "Resign this game?"))
        return true;
    return app_send(app, "RESIGN %" PRId64, id);
}

bool play_hint(struct app *app, const char *arguments)
{
    (void)arguments;
    int64_t turn = view_lobby(app)->due.number;
    app->play.hint_turn = turn;
    if (app->frontend.shows_board)
        app_note(app, NOTE_PROGRESS, "Thinking of a hint...");
    if (app_ask(app, "HINT %" PRId64, app->view.lobby))
        return true;
    app->play.hint_turn = 0;
    return false;
}
