#include "client/commands/play.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "client/commands/commands.h"
#include "client/commands/handlers.h"
#include "client/commands/records.h"
#include "client/session/view.h"
#include "client/words/describe.h"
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

static bool check_turn(struct session *session, const struct table *table)
{
    if (!table)
        return session_refuse(session, "this is a record; /play plays on from here");
    if (!table->my_seats)
        return session_refuse(session, "you are only watching");
    if (table->state != TABLE_PLAYING)
        return session_refuse(session, table->state == TABLE_OVER ? "the game is over"
                                                                  : "the game has not begun");
    if (!table_is_my_turn(table))
        return session_refuse(session, "it is not your turn");
    if (!view_is_live(session))
        return session_refuse(session, "this is an earlier position; /live goes back to the game");
    return true;
}

static bool toggle_offer(struct session *session, const struct table *table, struct point at)
{
    struct points *offers = &session->play.offers;
    if (board_get(&table->board, at) != NO_STONE)
        return session_refuse(session, "%s is not an empty point", describe_point(at).text);
    int kept = 0;
    for (int i = 0; i < offers->count; i++)
        if (!point_equal(offers->items[i], at))
            offers->items[kept++] = offers->items[i];
    if (kept == offers->count) {
        offers->items = memory_resize(offers->items, (size_t)kept + 1, sizeof *offers->items);
        offers->items[kept++] = at;
    }
    offers->count = kept;
    if (kept < table->due.count) {
        session_note(session, NOTE_ANSWER, "%d of %d marked.", kept, table->due.count);
        return true;
    }
    /* The last mark comes off again, so that after a refusal the others need not be redone. */
    struct buffer list = {0};
    points_write(&list, offers->items, offers->count);
    offers->count -= offers->count > 0;
    bool is_sent = view_answer(session, table->due.number, "OFFER", buffer_text(&list));
    buffer_free(&list);
    return is_sent;
}

static bool play_point(struct session *session, const struct table *table, struct point at)
{
    struct play *play = &session->play;
    bool is_repeated = play->has_forced_move && point_equal(at, play->forced_move);
    play->has_forced_move = false;
    if (is_repeated)
        return true;
    if (!check_turn(session, table))
        return false;
    int64_t turn = table->due.number;
    if (table->due.kind == ACTION_OFFER)
        return toggle_offer(session, table, at);
    if (table->due.kind == ACTION_PICK)
        return view_answer(session, turn, "CHOOSE", point_name(at).text);
    if (points_contain(&table->due.fouls, at) &&
        !session_confirm(session, "%s is forbidden to Black, and loses. Play it anyway?",
                         describe_point(at).text))
        return true;
    return view_answer(session, turn, "MOVE", point_name(at).text);
}

static bool offer_all(struct session *session, const struct table *table, const char *line)
{
    struct buffer list = {0};
    while (*line) {
        int length = (int)strcspn(line, ", ");
        buffer_printf(&list, "%s%.*s", list.length > 0 ? "," : "", length, line);
        line += length + (int)strspn(line + length, ", ");
    }
    struct points offers;
    bool is_sent = points_parse(list.bytes, &offers, &session->problem) &&
                   view_answer(session, table->due.number, "OFFER", buffer_text(&list));
    points_free(&offers);
    buffer_free(&list);
    return is_sent;
}

static bool refuse_typing(struct session *session, const struct table *table, const char *line)
{
    if (!table)
        return session_refuse(session, "\"%s\" is not a command; /help lists them", line);
    const struct rules *rules = &table->settings.rules;
    return session_refuse(session, "that is not a move: type a point from A1 to %s, or /help",
                          describe_point(point_at(rules->width - 1, rules->height - 1)).text);
}

bool play_typed(struct session *session, const char *line)
{
    const struct table *lobby = view_lobby(session);
    const struct table *table = view_table(session);
    bool is_my_turn = lobby && table_is_my_turn(lobby);
    int consent = commands_read_consent(line);
    int number;
    struct point at;
    if (consent >= 0 && lobby)
        return consent ? play_accept(session, "") : play_decline(session, "");
    if (words_find(CHOICE_NAMES, CHOICE_COUNT, line) >= 0 ||
        (is_my_turn && lobby->due.kind == ACTION_COUNT && number_parse_int(line, 0, 99, &number)))
        return table ? check_turn(session, lobby) &&
                           view_answer(session, lobby->due.number, "CHOOSE", line)
                     : refuse_typing(session, table, line);
    if (table && play_parse_point(line, &table->settings.rules, &at))
        return play_point(session, lobby, at);
    if (is_my_turn && lobby->due.kind == ACTION_OFFER)
        return offer_all(session, lobby, line);
    if (!table && number_parse_int(line, 1, INT32_MAX, &number)) {
        const struct listed *listed = model_listed(&session->model, number);
        bool is_open = !listed || listed->state == TABLE_WAITING;
        return is_open ? visit_join(session, line) : visit_watch(session, line);
    }
    if (records_looks_like_one(line))
        return records_open_pasted(session, line);
    return refuse_typing(session, table, line);
}

bool play_say(struct session *session, const char *arguments)
{
    return session_send(session, "SAY %" PRId64 " :%s", session->view.lobby, arguments);
}

static bool propose(struct session *session, enum proposal proposal)
{
    return session_send(session, "ASK %" PRId64 " %s", session->view.lobby,
                        PROPOSAL_NAMES[proposal]);
}

bool play_undo(struct session *session, const char *arguments)
{
    (void)arguments;
    return propose(session, PROPOSAL_UNDO);
}

bool play_draw(struct session *session, const char *arguments)
{
    (void)arguments;
    return propose(session, PROPOSAL_DRAW);
}

/* A bare number is a level; anything else is ADDAI's own keys. */
static const char *level_key(const char *arguments)
{
    return *arguments && !strchr(arguments, '=') ? "level=" : "";
}

bool play_rematch(struct session *session, const char *arguments)
{
    const struct table *table = view_lobby(session);
    if (table->state != TABLE_OVER)
        return session_refuse(session, "a rematch comes after the game");
    if (*arguments && table_count_others(table, SEAT_AI) == 0)
        return session_refuse(session, "there is no AI here to give a level to");
    for (int seat = 1; *arguments && seat <= MAX_PLAYERS; seat++) {
        table = view_lobby(session);
        if (table && table->seats[seat].kind == SEAT_AI &&
            !session_ask(session, "ADDAI %" PRId64 " seat=%d %s%s", table->id, seat,
                         level_key(arguments), arguments))
            return false;
    }
    return propose(session, PROPOSAL_REMATCH);
}

bool play_add_ai(struct session *session, const char *arguments)
{
    return session_send(session, "ADDAI %" PRId64 " %s%s", session->view.lobby,
                        level_key(arguments), arguments);
}

bool play_accept(struct session *session, const char *arguments)
{
    (void)arguments;
    const struct table *table = view_lobby(session);
    if (!table_asks_me(table))
        return session_refuse(session, "there is no proposal to agree to");
    return propose(session, table->proposal);
}

bool play_decline(struct session *session, const char *arguments)
{
    (void)arguments;
    if (!view_lobby(session)->proposers)
        return session_refuse(session, "there is no proposal to refuse");
    return session_send(session, "DECLINE %" PRId64, session->view.lobby);
}

bool play_resign(struct session *session, const char *arguments)
{
    (void)arguments;
    const struct table *table = view_lobby(session);
    int64_t lobby = table->id;
    if (table->state != TABLE_PLAYING)
        return session_refuse(session, "no game is running");
    if (!session->front.is_scripted && !session_confirm(session, "Resign this game?"))
        return true;
    return session_send(session, "RESIGN %" PRId64, lobby);
}

bool play_hint(struct session *session, const char *arguments)
{
    (void)arguments;
    int64_t turn = view_lobby(session)->due.number;
    session->play.hint_turn = turn;
    if (session->front.shows_board)
        session_note(session, NOTE_PROGRESS, "Thinking of a hint...");
    if (session_ask(session, "HINT %" PRId64, session->view.lobby))
        return true;
    session->play.hint_turn = 0;
    return false;
}
