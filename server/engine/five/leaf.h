/* The quick look for a win by fours at the end of each line of the search. What it finds is
 * certain, but it tries only fours that lead somewhere, each in line with the last. */
#pragma once

#include "server/engine/five/effort.h"
#include "server/engine/five/grid.h"

enum { LEAF_MAX_FOURS = 12 };

/* In how many moves of both sides the side to move wins, or 0. It must not be facing a four. */
int leaf_find_win(struct grid *grid, struct effort *effort, int side);
