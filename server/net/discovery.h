/* Answers clients that look for a server on the LAN. It must not help anyone to flood a third
 * party, so it answers only neighbours, only so often, and never at greater length than asked. */
#pragma once

#include "common/base/problem.h"

struct discovery;
struct event_base;

struct discovery_options {
    int udp_port;
    int game_port;
    const char *server_id;
    const char *name;
};

struct discovery *discovery_open(struct event_base *base, const struct discovery_options *options,
                                 struct problem *problem);

/* NULL is ignored. */
void discovery_close(struct discovery *discovery);
