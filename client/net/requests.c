#include "client/net/requests.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"

enum { MAX_ROWS_BYTES = 4 * 1024 * 1024 };

struct request {
    struct completion done;
    struct request *prev;
    struct request *next;
};

const struct message *reply_take_row(struct reply *reply, enum message_kind kind)
{
    for (char *text; (text = strsep(&reply->rows, "\n"));) {
        message_free(&reply->row);
        if (message_parse(text, strlen(text), &reply->row) && reply->row.kind == kind)
            return &reply->row;
    }
    return NULL;
}

void reply_take_text(struct reply *reply, struct buffer *out)
{
    for (const struct message *row; (row = reply_take_row(reply, MESSAGE_TEXT));)
        buffer_printf(out, "%s\n", row->text);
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

void requests_keep_row(struct requests *requests, const char *line)
{
    if (requests->waiting && requests->rows.length < MAX_ROWS_BYTES)
        buffer_printf(&requests->rows, "%s\n", line);
}

static void read_refusal(const struct message *error, struct problem *refusal)
{
    const struct keyword *code = &error->error;
    const char *text = *error->text ? error->text : "the server refused";
    /* The user never types a verb, so the server's advice about HELP is of no use to them. */
    if (code->index == ERROR_UNKNOWN_COMMAND)
        text = "this server is too old to do that; its operator would have to update it";
    problem_describe(refusal, keyword_is_known(code) ? (enum error)code->index : ERROR_ILLEGAL,
                     "%s", text);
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

bool requests_take_reply(struct requests *requests, const struct message *message,
                         struct problem *refusal)
{
    struct completion done = take_oldest(&requests->waiting);
    struct buffer rows = requests->rows;
    requests->rows = (struct buffer){0};
    link_expect_answer(requests->link, requests->waiting != NULL);
    bool is_ok = message->kind == MESSAGE_OK;
    if (!is_ok)
        read_refusal(message, refusal);
    struct reply reply = {.ok = message->ok, .rows = rows.bytes};
    if (done.call)
        completion_call(done, is_ok ? &reply : NULL, is_ok ? NULL : refusal);
    message_free(&reply.row);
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
