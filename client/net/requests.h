/* The requests on a link that await their replies, which the server gives in order. */
#pragma once

#include "client/net/completion.h"
#include "client/net/link.h"
#include "common/protocol/line.h"

struct reply {
    const struct line *line; /* the OK */
    char *rows;              /* the lines of a list or a text that came before it; for reply_* */
};

/* Gives the rows one by one. False when none is left. */
bool reply_take_row(struct reply *reply, struct line *row);

/* Takes the rows that are left, and appends the text that they carry. */
void reply_take_text(struct reply *reply, struct buffer *out);

/* The `after=` that asks for the list's next page; 0 if this was its last. */
int64_t reply_next_page(const struct reply *reply);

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

/* Keeps the line if it is a row of the coming reply. `whole` is the line before it was parsed. */
bool requests_take_row(struct requests *requests, const struct line *line, const char *whole);

/* Completes the oldest request with an OK or an ERR. False if that is a refusal which no completion
 * has heard. */
bool requests_take_reply(struct requests *requests, const struct line *line,
                         struct problem *refusal);

/* Fails them all, since the link has gone for that reason. */
void requests_abandon(struct requests *requests, const char *why);
