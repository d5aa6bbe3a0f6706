#include "client/app/events.h"

#include <inttypes.h>
#include <stdlib.h>

#include "client/app/status.h"
#include "client/app/view.h"
#include "client/model/fields.h"
#include "client/net/now.h"
#include "client/present/describe.h"
#include "common/base/memory.h"
#include "common/base/words.h"

enum { MAX_REPLY_BYTES = 4 * 1024 * 1024 };

static const char ID_CHARACTERS[] =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-";

static void hang_up_with(struct net *net, enum error code, const char *why)
{
    struct problem problem;
    problem_describe(&problem, code, "%s", why);
    link_free(&net->link);
    net->link.problem = problem;
}

static void hang_up(struct net *net, const char *why)
{
    hang_up_with(net, ERROR_NOT_FOUND, why);
}

/* The id becomes part of a file's name. */
static void take_greeting(struct net *net, const struct line *line)
{
    const char *id = field_text(line, "server");
    if (line_is(line, "ERR") && line->text)
        hang_up_with(net, ERROR_DENIED, line->text);
    else if (!line_is(line, "WELCOME") || !*id || id[strspn(id, ID_CHARACTERS)] ||
             strlen(id) >= sizeof net->greeter_id)
        hang_up(net, "it is not a fiveline server");
    else if (!field_is(line, "protocol", "1"))
        hang_up(net, "it speaks another version of the protocol; update fiveline");
    else
        field_copy(line, "server", net->greeter_id, sizeof net->greeter_id);
    net->reply_due_ms = 0;
}

static void read_refusal(const struct line *line, struct problem *problem)
{
    int code = words_find(ERROR_NAMES, ERROR_COUNT, line->words[0]);
    problem_describe(problem, code < 0 ? ERROR_ILLEGAL : (enum error)code, "%s",
                     line->text && *line->text ? line->text : "the server refused");
}

static void take_reply(struct app *app, const struct line *line, const char *whole)
{
    struct net *net = &app->net;
    struct reply *reply = &app->reply;
    bool is_ok = line_is(line, "OK");
    net->answered += net->answered < net->sent;
    bool is_owed_more = net->answered < net->sent;
    net->reply_due_ms = is_owed_more ? now_ms() + REPLY_TIMEOUT_MS : 0;
    if (net->answered == app->play.answer_number)
        buffer_clear(&app->play.answer);
    if (!is_ok)
        read_refusal(line, &app->problem);
    if (reply->awaited && net->answered == reply->awaited) {
        struct problem ignored;
        reply->awaited = 0;
        reply->is_ok = is_ok;
        buffer_clear(&reply->bytes);
        buffer_add(&reply->bytes, whole);
        line_parse(&reply->line, reply->bytes.bytes, reply->bytes.length, &ignored);
    } else if (!is_ok) {
        app_complain(app);
    }
}

static void take_farewell(struct net *net, const struct line *line)
{
    bool is_replaced = field_is(line, "reason", "replaced");
    bool is_kicked = field_is(line, "reason", "kicked");
    net->is_dismissed = is_replaced || is_kicked;
    hang_up(net, is_replaced                            ? "you have connected from elsewhere"
                 : is_kicked                            ? "an administrator removed you"
                 : field_is(line, "reason", "shutdown") ? "the server has stopped"
                                                        : "the server hung up");
}

static void tell(struct app *app, const struct line *event, const struct seat *before)
{
    const struct lobby *lobby = view_lobby(app);
    struct buffer text = {0};
    enum note_kind kind = lobby ? narrate(&text, lobby, event, before) : NOTE_PLAY;
    if (text.length > 0)
        app_note(app, kind, "%s", text.bytes);
    buffer_free(&text);
}

/* A game goes on while the user is at the menu or another board, and must not do so unnoticed. */
static void tell_from_elsewhere(struct app *app, const struct line *event)
{
    const struct lobby *lobby = model_lobby(&app->model, field_id(event));
    if (!lobby || !lobby->my_seats || lobby_count_others(lobby, SEAT_HUMAN) == 0)
        return;
    struct buffer text = {0};
    if (line_is(event, "ASKED") && lobby_asks_me(lobby))
        describe_proposers(&text, lobby);
    else if (line_is(event, "MOVE"))
        describe_move(&text, lobby, lobby->ply);
    else if (line_is(event, "END"))
        describe_outcome(&text, lobby);
    if (text.length > 0)
        app_note(app, NOTE_ANSWER, "In lobby %" PRId64 ": %s /resume %" PRId64 " goes there.",
                 lobby->id, text.bytes, lobby->id);
    buffer_free(&text);
}

static void take_event(struct app *app, const struct line *event)
{
    const struct lobby *shown = view_lobby(app);
    bool is_review = line_is(event, "JUDGED") || line_is(event, "REVIEWED");
    bool is_shown = shown && shown->id == field_id(event) && !is_review;
    if (is_shown && line_is(event, "GONE")) {
        view_lose_lobby(app, model_take_lobby(&app->model, shown->id));
        is_shown = false;
    }
    struct seat before[MAX_PLAYERS + 1];
    if (is_shown)
        memcpy(before, shown->seats, sizeof before);
    bool is_taken = model_apply(&app->model, event, now_ms());
    if (is_taken && line_is(event, "REVIEWED"))
        status_tell_review(app);
    /* What comes before an awaited reply is a snapshot, and no news. */
    if (is_taken && !is_shown && !app->reply.awaited)
        tell_from_elsewhere(app, event);
    if (!is_shown || !(is_taken || line_is(event, "SAID") || line_is(event, "RATED")))
        return;
    view_follow(app, event);
    if (!app->is_quiet)
        tell(app, event, before);
}

void events_take(struct app *app, struct buffer *bytes)
{
    static const char *const REPLY_PARTS[] = {"TEXT", "ONLINE", "RANKED", "RATING", "PLAYED"};
    char *whole = memory_copy_text(bytes->bytes);
    struct line line;
    struct problem ignored;
    line_parse(&line, bytes->bytes, bytes->length, &ignored);
    if (!*app->net.greeter_id)
        take_greeting(&app->net, &line);
    else if (line_is(&line, "OK") || line_is(&line, "ERR"))
        take_reply(app, &line, whole);
    else if (line_is(&line, "BYE"))
        take_farewell(&app->net, &line);
    else if (line_is(&line, "NOTICE") && line.text)
        app_note(app, NOTE_NEWS, "From the server: %s", line.text);
    else if (words_find(REPLY_PARTS, COUNT_OF(REPLY_PARTS), line.verb) < 0)
        take_event(app, &line);
    else if (app->reply.awaited && app->reply.lines.length < MAX_REPLY_BYTES)
        buffer_printf(&app->reply.lines, "%s\n", whole);
    free(whole);
}
