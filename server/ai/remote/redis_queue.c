#include "server/ai/remote/redis_queue.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/sys/now.h"

static const char WORKERS[] = QUEUE_PREFIX "workers";

enum {
    LIST_LIFE_MS = MINUTE_MS, /* from its last push; no shorter than ai.redis_timeout_ms can be */
    PRESENCE_SECONDS = 3,
};

__attribute__((format(printf, 1, 2))) static struct redis_queue_word word_of(const char *format,
                                                                             ...)
{
    struct redis_queue_word word;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word.text, sizeof word.text, format, arguments);
    va_end(arguments);
    return word;
}

static struct redis_queue_word digits_of(int64_t number)
{
    return word_of("%" PRId64, number);
}

static struct redis_queue_word ticket_text(const struct ticket *ticket)
{
    return word_of("%s:%" PRId64, ticket->server, ticket->number);
}

static struct redis_queue_word job_key(const struct ticket *ticket)
{
    return word_of(QUEUE_PREFIX "job:%s", ticket_text(ticket).text);
}

struct redis_queue_word redis_queue_reports_key(const char *server)
{
    return word_of(QUEUE_PREFIX "reports:%s", server);
}

bool ticket_parse(const char *text, struct ticket *ticket)
{
    *ticket = (struct ticket){0};
    if (strspn(text, "0123456789abcdef") != SERVER_DIGITS || text[SERVER_DIGITS] != ':')
        return false;
    memcpy(ticket->server, text, SERVER_DIGITS);
    return number_parse(text + SERVER_DIGITS + 1, 1, INT64_MAX, &ticket->number);
}

/* A transaction, or a process that died half way would leave a list that never expires. */
static void push(struct redis_link *link, const char *list, const char *text)
{
    redis_link_send(link, NO_HANDLER, WORDS("MULTI"));
    redis_link_send(link, NO_HANDLER, WORDS("RPUSH", list, text));
    redis_link_send(link, NO_HANDLER, WORDS("PEXPIRE", list, digits_of(LIST_LIFE_MS).text));
    redis_link_send(link, NO_HANDLER, WORDS("EXEC"));
}

void redis_queue_post(struct redis_link *link, const struct ticket *ticket, const char *job,
                      int64_t life_ms)
{
    redis_link_send(link, NO_HANDLER,
                    WORDS("SET", job_key(ticket).text, job, "PX", digits_of(life_ms).text));
    push(link, QUEUE_TICKETS, ticket_text(ticket).text);
}

void redis_queue_withdraw(struct redis_link *link, const struct ticket *ticket, bool is_taken)
{
    redis_link_send(link, NO_HANDLER, WORDS("DEL", job_key(ticket).text));
    if (!is_taken)
        redis_link_send(link, NO_HANDLER,
                        WORDS("LREM", QUEUE_TICKETS, "1", ticket_text(ticket).text));
}

void redis_queue_count_workers(struct redis_link *link, struct reply_handler handler)
{
    redis_link_send(link, handler, WORDS("ZCARD", WORKERS));
}

void redis_queue_fetch(struct redis_link *link, const struct ticket *ticket,
                       struct reply_handler handler)
{
    redis_link_send(link, NO_HANDLER, WORDS("MULTI"));
    redis_link_send(link, NO_HANDLER, WORDS("GET", job_key(ticket).text));
    redis_link_send(link, NO_HANDLER, WORDS("PTTL", job_key(ticket).text));
    redis_link_send(link, handler, WORDS("EXEC"));
}

void redis_queue_check(struct redis_link *link, const struct ticket *ticket,
                       struct reply_handler handler)
{
    redis_link_send(link, handler, WORDS("EXISTS", job_key(ticket).text));
}

void redis_queue_report(struct redis_link *link, const struct ticket *ticket, const char *report)
{
    push(link, redis_queue_reports_key(ticket->server).text, report);
}

/* The living strike off the dead, and the set expires after the last of them. */
void redis_queue_be_present(struct redis_link *link, const char *worker, const redisReply *time)
{
    int64_t seconds;
    if (time->type != REDIS_REPLY_ARRAY || time->elements == 0 ||
        !number_parse(time->element[0]->str, 0, INT64_MAX, &seconds))
        return;
    redis_link_send(link, NO_HANDLER, WORDS("MULTI"));
    redis_link_send(link, NO_HANDLER, WORDS("ZADD", WORKERS, digits_of(seconds).text, worker));
    redis_link_send(
        link, NO_HANDLER,
        WORDS("ZREMRANGEBYSCORE", WORKERS, "-inf", digits_of(seconds - PRESENCE_SECONDS).text));
    redis_link_send(link, NO_HANDLER,
                    WORDS("PEXPIRE", WORKERS, digits_of(PRESENCE_SECONDS * SECOND_MS).text));
    redis_link_send(link, NO_HANDLER, WORDS("EXEC"));
}

void redis_queue_leave(struct redis_link *link, const char *worker)
{
    redis_link_send(link, NO_HANDLER, WORDS("ZREM", WORKERS, worker));
}
