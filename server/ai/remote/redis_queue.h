/* What servers and workers keep in Redis. Every key expires, and all times are by Redis's clock, so
 * the machines' own need not agree. After QUEUE_PREFIX, the keys are:
 *
 *   tickets         a list of "SERVER:NUMBER", the oldest first: the workers' inbox
 *   job:TICKET      the job's text. Its expiry is the deadline, and without it the work stops.
 *   reports:SERVER  a list, and that server's inbox. Each is one of
 *                     WORKING NUMBER worker=NAME
 *                     DECLINED NUMBER worker=NAME :why
 *                     ANSWER NUMBER worker=NAME, and the answer's keys
 *   workers         a sorted set of names, by when each was last heard from */
#pragma once

#include "server/ai/remote/redis_link.h"

/* The number goes up with any change to the above, to a job's text or to an answer's, so that
 * programs which would misread each other never meet. A new task or key is no such change: a worker
 * declines what it does not know. */
#define QUEUE_PREFIX "fiveline:1:"

static const char QUEUE_TICKETS[] = QUEUE_PREFIX "tickets";

enum { SERVER_DIGITS = 16, WORKER_NAME_BYTES = 80, QUEUE_PRESENCE_MS = 1000 };

struct ticket {
    char server[SERVER_DIGITS + 1]; /* hexadecimal, and new at each start */
    int64_t number;
};

/* Returned by value, as a point's name is. */
struct redis_queue_word {
    char text[64];
};

bool ticket_parse(const char *text, struct ticket *ticket);
struct redis_queue_word redis_queue_reports_key(const char *server);

/* For a server. */

void redis_queue_post(struct redis_link *link, const struct ticket *ticket, const char *job,
                      int64_t life_ms);
void redis_queue_withdraw(struct redis_link *link, const struct ticket *ticket, bool is_taken);

/* The reply is an integer. */
void redis_queue_count_workers(struct redis_link *link, struct reply_handler handler);

/* For a worker. */

/* The reply is an array of the job's text, or nil if it is gone, and its milliseconds left. */
void redis_queue_fetch(struct redis_link *link, const struct ticket *ticket,
                       struct reply_handler handler);

/* The reply is 0 if the job is no longer wanted. */
void redis_queue_check(struct redis_link *link, const struct ticket *ticket,
                       struct reply_handler handler);

void redis_queue_report(struct redis_link *link, const struct ticket *ticket, const char *report);

/* Call it every QUEUE_PRESENCE_MS, with Redis's reply to TIME. */
void redis_queue_be_present(struct redis_link *link, const char *worker, const redisReply *time);
void redis_queue_leave(struct redis_link *link, const char *worker);
