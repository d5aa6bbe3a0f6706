#include "client/session/events.h"

#include <inttypes.h>
#include <stdlib.h>

#include "client/link/now.h"
#include "client/model/fields.h"
#include "client/session/status.h"
#include "client/session/view.h"
#include "client/words/describe.h"
#include "common/base/memory.h"
#include "common/base/words.h"

enum { MAX_REPLY_BYTES = 4 * 1024 * 1024 };

static const char ID_CHARACTERS[] =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-";

static void hang_up_with(struct connection *connection, enum error code, const char *why)
{
    struct problem problem;
    problem_describe(&problem, code, "%s", why);
    link_free(&connection->link);
    connection->link.problem = problem;
}

static void hang_up(struct connection *connection, const char *why)
{
    hang_up_with(connection, ERROR_NOT_FOUND, why);
}

/* The id becomes part of a file's name. */
static void take_greeting(struct connection *connection, const struct line *line)
{
    const char *id = field_text(line, "server");
    if (line_is(line, "ERR") && line->text)
        hang_up_with(connection, ERROR_DENIED, line->text);
    else if (!line_is(line, "WELCOME") || !*id || id[strspn(id, ID_CHARACTERS)] ||
             strlen(id) >= sizeof connection->greeter_id)
        hang_up(connection, "it is not a fiveline server");
    else if (!field_is(line, "protocol", "1"))
        hang_up(connection, "it speaks another version of the protocol; update fiveline");
    else
        field_copy(line, "server", connection->greeter_id, sizeof connection->greeter_id);
    connection->reply_due_ms = 0;
}

static void read_refusal(const struct line *line, struct problem *problem)
{
    int code = words_find(ERROR_NAMES, ERROR_COUNT, line->words[0]);
    problem_describe(problem, code < 0 ? ERROR_ILLEGAL : (enum error)code, "%s",
                     line->text && *line->text ? line->text : "the server refused");
}

static void take_reply(struct session *session, const struct line *line, const char *whole)
{
    struct connection *connection = &session->connection;
    struct reply *reply = &session->reply;
    bool is_ok = line_is(line, "OK");
    connection->answered += connection->answered < connection->sent;
    bool is_owed_more = connection->answered < connection->sent;
    connection->reply_due_ms = is_owed_more ? now_ms() + REPLY_TIMEOUT_MS : 0;
    if (connection->answered == session->play.answer_number)
        buffer_clear(&session->play.answer);
    if (!is_ok)
        read_refusal(line, &session->problem);
    if (reply->awaited && connection->answered == reply->awaited) {
        struct problem ignored;
        reply->awaited = 0;
        reply->is_ok = is_ok;
        buffer_clear(&reply->bytes);
        buffer_add(&reply->bytes, whole);
        line_parse(&reply->line, reply->bytes.bytes, reply->bytes.length, &ignored);
    } else if (!is_ok) {
        session_complain(session);
    }
}

static void take_farewell(struct connection *connection, const struct line *line)
{
    bool is_replaced = field_is(line, "reason", "replaced");
    bool is_kicked = field_is(line, "reason", "kicked");
    connection->is_dismissed = is_replaced || is_kicked;
    hang_up(connection, is_replaced                            ? "you have connected from elsewhere"
                        : is_kicked                            ? "an administrator removed you"
                        : field_is(line, "reason", "shutdown") ? "the server has stopped"
                                                               : "the server hung up");
}

static void tell(struct session *session, const struct line *event, const struct seat *before)
{
    const struct table *table = view_lobby(session);
    struct buffer text = {0};
    enum note_kind kind = table ? narrate(&text, table, event, before) : NOTE_PLAY;
    if (text.length > 0)
        session_note(session, kind, "%s", text.bytes);
    buffer_free(&text);
}

/* A game goes on while the user is at the menu or another board, and must not do so unnoticed. */
static void tell_from_elsewhere(struct session *session, const struct line *event)
{
    const struct table *table = model_table(&session->model, field_id(event));
    if (!table || !table->my_seats || table_count_others(table, SEAT_HUMAN) == 0)
        return;
    struct buffer text = {0};
    if (line_is(event, "ASKED") && table_asks_me(table))
        describe_wish(&text, table);
    else if (line_is(event, "MOVE"))
        describe_move(&text, table, table->ply);
    else if (line_is(event, "END"))
        describe_outcome(&text, table);
    if (text.length > 0)
        session_note(session, NOTE_ANSWER,
                     "In lobby %" PRId64 ": %s /resume %" PRId64 " goes there.", table->id,
                     text.bytes, table->id);
    buffer_free(&text);
}

static void take_event(struct session *session, const struct line *event)
{
    const struct table *shown = view_lobby(session);
    bool is_review = line_is(event, "JUDGED") || line_is(event, "REVIEWED");
    bool is_shown = shown && shown->id == field_id(event) && !is_review;
    if (is_shown && line_is(event, "GONE")) {
        view_lose_lobby(session, model_take_table(&session->model, shown->id));
        is_shown = false;
    }
    struct seat before[MAX_PLAYERS + 1];
    if (is_shown)
        memcpy(before, shown->seats, sizeof before);
    bool is_taken = model_apply(&session->model, event, now_ms());
    if (is_taken && line_is(event, "REVIEWED"))
        status_tell_review(session);
    /* What comes before an awaited reply is a snapshot, and no news. */
    if (is_taken && !is_shown && !session->reply.awaited)
        tell_from_elsewhere(session, event);
    if (!is_shown || !(is_taken || line_is(event, "SAID") || line_is(event, "RATED")))
        return;
    view_follow(session, event);
    if (!session->is_quiet)
        tell(session, event, before);
}

void events_take(struct session *session, struct buffer *bytes)
{
    static const char *const REPLY_PARTS[] = {"TEXT", "ONLINE", "RANKED", "RATING", "PLAYED"};
    char *whole = memory_copy_text(bytes->bytes);
    struct line line;
    struct problem ignored;
    line_parse(&line, bytes->bytes, bytes->length, &ignored);
    if (!*session->connection.greeter_id)
        take_greeting(&session->connection, &line);
    else if (line_is(&line, "OK") || line_is(&line, "ERR"))
        take_reply(session, &line, whole);
    else if (line_is(&line, "BYE"))
        take_farewell(&session->connection, &line);
    else if (line_is(&line, "NOTICE") && line.text)
        session_note(session, NOTE_NEWS, "From the server: %s", line.text);
    else if (words_find(REPLY_PARTS, COUNT_OF(REPLY_PARTS), line.verb) < 0)
        take_event(session, &line);
    else if (session->reply.awaited && session->reply.lines.length < MAX_REPLY_BYTES)
        buffer_printf(&session->reply.lines, "%s\n", whole);
    free(whole);
}
