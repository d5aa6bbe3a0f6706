/* What can happen to a lobby. An event holds the result and not the wish, so applying it needs no
 * rule, and a later fix to a rule never changes an old game. */
#pragma once

#include "server/lobby/lobby.h"

enum event_kind {
    EVENT_SEATED,
    EVENT_LEFT,
    EVENT_STARTED,
    EVENT_CLOCKED, /* the turn is ending, with this much on its seat's clock */
    EVENT_PLAYED,
    EVENT_DROPPED,
    EVENT_ASKED,
    EVENT_DECLINED,
    EVENT_UNDONE,
    EVENT_ENDED,
    EVENT_KIND_COUNT
};

struct start {
    int64_t game_id;
    int64_t unix_seconds;
    int seats[MAX_PLAYERS + 1]; /* by colour */
};

struct lobby_event {
    enum event_kind kind;
    int seat; /* SEATED, CLOCKED, DROPPED, ASKED, DECLINED */
    union {
        struct occupant occupant; /* SEATED */
        int64_t player;           /* LEFT */
        struct start start;       /* STARTED */
        int64_t left_ms;          /* CLOCKED */
        struct action action;     /* PLAYED */
        enum proposal what;       /* ASKED, DECLINED */
        int actions_kept;         /* UNDONE */
        struct outcome outcome;   /* ENDED */
    };
};

/* The events of one request: stored together, or not at all. At most, every seat drops out or asks,
 * and a clock, a proposal, the game and a membership end. */
struct decision {
    int count;
    struct lobby_event events[MAX_PLAYERS + 4];
};

static inline void decision_add(struct decision *decision, struct lobby_event event)
{
    decision->events[decision->count++] = event;
}

/* The first of that kind, or NULL. */
static inline const struct lobby_event *decision_find(const struct decision *decision,
                                                      enum event_kind kind)
{
    for (int i = 0; i < decision->count; i++)
        if (decision->events[i].kind == kind)
            return &decision->events[i];
    return NULL;
}
