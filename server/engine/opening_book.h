/* Even positions to propose on 15x15, found by far longer searches than a game has time for. */
#pragma once

#include "common/base/random.h"
#include "common/game/game.h"

/* The next stone of any position of the book that the game may still reach, turned or mirrored.
 * False if there is none. */
bool opening_book_move(const struct game *game, struct random *random, struct point *move);
