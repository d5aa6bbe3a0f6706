/* What a player does on a turn, what a turn asks for, and how a game ends. */
#pragma once

#include "common/game/renju.h"

enum { MAX_OFFERS = 12 };

enum action_kind {
    ACTION_MOVE,  /* a stone, or a pass */
    ACTION_SWAP,  /* one of enum choice */
    ACTION_COUNT, /* how many fifth moves will be offered */
    ACTION_OFFER, /* the fifth moves */
    ACTION_PICK,  /* one of them, which is played as black's stone */
};

enum choice { CHOICE_KEEP, CHOICE_SWAP, CHOICE_EXTEND, CHOICE_OFFER, CHOICE_COUNT };

extern const char *const CHOICE_NAMES[CHOICE_COUNT];

struct action {
    enum action_kind kind;
    int seat;
    int color;          /* MOVE, PICK: the stone's, which in an opening may not be the seat's */
    struct point at;    /* MOVE, PICK */
    enum choice choice; /* SWAP */
    int count;          /* COUNT, OFFER */
    struct point offers[MAX_OFFERS];
};

static inline struct action action_move(struct point at)
{
    return (struct action){.kind = ACTION_MOVE, .at = at};
}

/* Whether it counts as a ply. */
static inline bool action_is_move(const struct action *action)
{
    return action->kind == ACTION_MOVE || action->kind == ACTION_PICK;
}

struct turn {
    enum action_kind kind;
    int seat;
    int color;        /* of the next stone */
    int inside;       /* MOVE: within the central square of this side, if not 0 */
    int outside;      /* MOVE: outside the central square of this side, if not 0 */
    bool may_pass;    /* MOVE */
    unsigned choices; /* SWAP: a bit for each enum choice */
    int count;        /* COUNT: the most; OFFER: exactly; PICK: how many there are */
};

enum end_reason {
    END_NONE,
    END_LINE,
    END_FOUL,
    END_RESIGN,
    END_TIME,
    END_ABANDONED,
    END_FULL,
    END_AGREED,
    END_PASSES,
    END_ABORTED,
    END_REASON_COUNT
};

extern const char *const END_REASON_NAMES[END_REASON_COUNT];

struct outcome {
    enum end_reason reason; /* END_NONE while the game goes on */
    int winner;             /* a seat, or NO_SEAT */
    struct run line;        /* END_LINE */
    enum foul foul;         /* END_FOUL */
};
