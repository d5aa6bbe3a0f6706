/* Turning a connection away without a process or a key exchange, in words that ssh clients show. */
#pragma once

#include <stdbool.h>

struct event_base;

/* Starts as {.base = base}. */
struct refusals {
    struct event_base *base;
    int lingering;
};

/* Takes the socket over. If it may, it lets the socket linger a moment, so that no reset overtakes
 * the reason. */
void refusal_send(struct refusals *refusals, int fd, const char *why, bool may_linger);
