/* Choosing a move as a person does at a glance: by the shapes that a stone would make or spoil,
 * with no looking ahead. It plays any game, and needs no network. */
#pragma once

#include "common/base/random.h"
#include "server/engine/generic/position.h"

/* The first three are how often in a hundred a rival's straight, unbroken line goes unseen.
 * A diagonal one, or one with a gap, does so more often. "Four" means k - 1, and so on. */
struct lapses {
    int four;
    int three;
    int two;
    int whim; /* the most by which a move seems better than it is, in percent */
};

/* It always takes a win. False if no point near a stone is allowed. */
bool glance_move(const struct position *position, struct lapses lapses, struct random *random,
                 struct point *move);
