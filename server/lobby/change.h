/* What can happen to a lobby. A change holds the result and not the wish, so applying it needs no
 * rule, and a later fix to a rule never changes an old game. */
#pragma once

#include "common/protocol/values.h"
#include "server/lobby/lobby.h"

enum change_kind {
    CHANGE_SEATED,
    CHANGE_LEFT,
    CHANGE_REFUSED, /* an invitation */
    CHANGE_STARTED,
    CHANGE_CLOCKED, /* the turn is ending, with this much on its seat's clock */
    CHANGE_PLAYED,
    CHANGE_DROPPED,
    CHANGE_ASKED,
    CHANGE_DECLINED,
    CHANGE_UNDONE,
    CHANGE_ENDED,
    CHANGE_KIND_COUNT
};

struct start {
    int64_t game_id;
    int64_t unix_seconds;
    int seats[MAX_PLAYERS + 1]; /* by colour */
};

struct undo {
    int actions_kept;
    struct numbers clocks_ms; /* by seat; empty to leave them as they are */
};

struct change {
    enum change_kind kind;
    int seat; /* SEATED, REFUSED, CLOCKED, DROPPED, ASKED, DECLINED */
    union {
        struct occupant occupant; /* SEATED */
        int64_t player;           /* LEFT */
        struct start start;       /* STARTED */
        int64_t left_ms;          /* CLOCKED */
        struct action action;     /* PLAYED */
        enum proposal what;       /* ASKED, DECLINED */
        struct undo undo;         /* UNDONE */
        struct outcome outcome;   /* ENDED */
    };
};

/* The changes of one request: stored together, or not at all. At most, every seat drops out or
 * asks, and a clock, a proposal, the game and a membership end. */
struct decision {
    int count;
    struct change changes[MAX_PLAYERS + 4];
};

static inline void decision_add(struct decision *decision, struct change change)
{
    decision->changes[decision->count++] = change;
}

/* The first of that kind, or NULL. */
static inline const struct change *decision_find(const struct decision *decision,
                                                 enum change_kind kind)
{
    for (int i = 0; i < decision->count; i++)
        if (decision->changes[i].kind == kind)
            return &decision->changes[i];
    return NULL;
}

/* Whether the seat on turn has no more to think about, once the changes are made. */
static inline bool decision_ends_turn(const struct decision *decision)
{
    return decision_find(decision, CHANGE_PLAYED) || decision_find(decision, CHANGE_CLOCKED) ||
           decision_find(decision, CHANGE_UNDONE) || decision_find(decision, CHANGE_ENDED);
}
