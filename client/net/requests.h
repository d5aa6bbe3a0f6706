/* The requests on a link that await their replies, which the server gives in order. */
#pragma once

#include "client/net/completion.h"
#include "client/net/link.h"
#include "common/protocol/message.h"

struct reply {
    struct ok_message ok;
    char *rows; /* the lines of a list or a text that came before it; for reply_* */
    struct message row;
};

/* The next row of that kind, which lasts until the one after it. NULL when none is left. */
const struct message *reply_take_row(struct reply *reply, enum message_kind kind);

/* Takes the rows that are left, and appends the text that they carry. */
void reply_take_text(struct reply *reply, struct buffer *out);

/* Starts as {.link = link}. */
struct requests {
    struct link *link;
    struct request *waiting; /* the oldest first */
    struct buffer rows;      /* of the oldest */
};

/* The completion may be zeroed. What was sent is wiped, as it may hold a password. */
__attribute__((format(printf, 4, 5))) bool requests_send(struct requests *requests,
                                                         struct completion done,
                                                         struct problem *problem,
                                                         const char *format, ...);
__attribute__((format(printf, 4, 0))) bool requests_vsend(struct requests *requests,
                                                          struct completion done,
                                                          struct problem *problem,
                                                          const char *format, va_list arguments);

/* Keeps a row of the coming reply, as the line that it came in. */
void requests_keep_row(struct requests *requests, const char *line);

/* Completes the oldest request with an OK or an ERR. False if that is a refusal which no completion
 * has heard. */
bool requests_take_reply(struct requests *requests, const struct message *message,
                         struct problem *refusal);

/* Fails them all, since the link has gone for that reason. */
void requests_abandon(struct requests *requests, const char *why);
