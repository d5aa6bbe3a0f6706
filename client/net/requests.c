#include "client/net/requests.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/protocol.h"

enum { MAX_ROWS_BYTES = 4 * 1024 * 1024 };

struct request {
    struct completion done;
    struct request *prev;
    struct request *next;
};

bool reply_take_row(struct reply *reply, struct line *row)
{
    struct problem ignored;
    for (char *text; (text = strsep(&reply->rows, "\n")) && *text;)
        if (line_parse(row, text, strlen(text), &ignored))
            return true;
    return false;
}

void reply_take_text(struct reply *reply, struct buffer *out)
{
    static const char PREFIX[] = "TEXT :";
    for (const char *text; (text = strsep(&reply->rows, "\n"));)
        if (strncmp(text, PREFIX, strlen(PREFIX)) == 0)
            buffer_printf(out, "%s\n", text + strlen(PREFIX));
}

int64_t reply_next_page(const struct reply *reply)
{
    int64_t next = 0;
    number_parse(line_value(reply->line, "next"), 0, INT64_MAX, &next);
    return next;
}

static void send_line(struct requests *requests, const char *line, struct completion done)
{
    struct request *request = memory_alloc(1, sizeof *request);
    request->done = done;
    if (!requests->waiting)
        link_expect_answer(requests->link, true);
    DL_APPEND(requests->waiting, request);
    link_write_line(requests->link, line);
}

bool requests_vsend(struct requests *requests, struct completion done, struct problem *problem,
                    const char *format, va_list arguments)
{
    if (requests->link->state != LINK_OPEN)
        return refuse(problem, ERROR_ILLEGAL, "there is no connection to the server");
    struct buffer line = {0};
    buffer_vprintf(&line, format, arguments);
    bool fits = line.length <= MAX_LINE_BYTES;
    if (fits)
        send_line(requests, line.bytes, done);
    memory_wipe(line.bytes, line.length);
    buffer_free(&line);
    return fits || refuse(problem, ERROR_ILLEGAL, "that is too long to send");
}

bool requests_send(struct requests *requests, struct completion done, struct problem *problem,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_sent = requests_vsend(requests, done, problem, format, arguments);
    va_end(arguments);
    return is_sent;
}

bool requests_take_row(struct requests *requests, const struct line *line, const char *whole)
{
    static const char *const ROWS[] = {"TEXT", "ONLINE", "RANKED", "RATING", "PLAYED"};
    if (words_find(ROWS, COUNT_OF(ROWS), line->verb) < 0)
        return false;
    if (requests->waiting && requests->rows.length < MAX_ROWS_BYTES)
        buffer_printf(&requests->rows, "%s\n", whole);
    return true;
}

static void read_refusal(const struct line *line, struct problem *refusal)
{
    int code = words_find(ERROR_NAMES, ERROR_COUNT, line->words[0]);
    problem_describe(refusal, code < 0 ? ERROR_ILLEGAL : (enum error)code, "%s",
                     line->text && *line->text ? line->text : "the server refused");
}

/* Zeroed if the list is empty. */
static struct completion take_oldest(struct request **list)
{
    struct request *oldest = *list;
    if (!oldest)
        return (struct completion){0};
    struct completion done = oldest->done;
    DL_DELETE(*list, oldest);
    free(oldest);
    return done;
}

bool requests_take_reply(struct requests *requests, const struct line *line,
                         struct problem *refusal)
{
    struct completion done = take_oldest(&requests->waiting);
    struct buffer rows = requests->rows;
    requests->rows = (struct buffer){0};
    link_expect_answer(requests->link, requests->waiting != NULL);
    bool is_ok = line_is(line, "OK");
    if (!is_ok)
        read_refusal(line, refusal);
    if (done.call)
        completion_call(done, is_ok ? &(struct reply){line, rows.bytes} : NULL,
                        is_ok ? NULL : refusal);
    buffer_free(&rows);
    return is_ok || done.call;
}

void requests_abandon(struct requests *requests, const char *why)
{
    struct problem failure;
    problem_describe(&failure, ERROR_ILLEGAL, "no reply came: %s", why);
    struct request *abandoned = requests->waiting;
    requests->waiting = NULL;
    buffer_free(&requests->rows);
    while (abandoned) {
        struct completion done = take_oldest(&abandoned);
        if (done.call)
            completion_call(done, NULL, &failure);
    }
}
