/* The opening protocols. Each is a list of steps; one of its choices may lead to another list. */
#pragma once

#include "common/game/action.h"

enum opening {
    OPENING_FREE,
    OPENING_CENTER,
    OPENING_PRO,
    OPENING_LONGPRO,
    OPENING_SWAP,
    OPENING_SWAP2,
    OPENING_RIF,
    OPENING_YAMAGUCHI,
    OPENING_SOOSYRV8,
    OPENING_TARAGUCHI10,
    OPENING_COUNT
};

extern const char *const OPENING_NAMES[OPENING_COUNT];

struct opening_step {
    int actor; /* the colour that the acting seat holds at that moment */
    enum action_kind kind;
    int inside; /* these three as in struct turn; an OFFER without a count takes the declared one */
    int outside;
    int count;
    enum choice third_choice; /* SWAP: besides keep and swap, if there is a branch */
    const struct opening_step *branch;
};

/* These two give NULL when the opening is over. */
const struct opening_step *opening_first_step(enum opening opening);
const struct opening_step *opening_next_step(const struct opening_step *step,
                                             const struct action *taken);

/* The first step of that kind from this one on, if the players keep their colours; or NULL. */
const struct opening_step *opening_step_ahead(const struct opening_step *step,
                                              enum action_kind kind);

/* How many fifth moves are yet to be offered, given the number declared so far; 0 if none. */
int opening_offers_ahead(const struct opening_step *step, int declared);

/* False if the opening makes no sense under these rules. */
bool opening_check(enum opening opening, const struct rules *rules, struct problem *problem);
