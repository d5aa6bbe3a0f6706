/* Which moves the search considers. Each function fills `cells`, which must have room for
 * MAX_CELLS, and returns how many there are. */
#pragma once

#include "server/engine/five/grid.h"

/* Against an open three, its blocks and the side's own fours. They may be fouls. */
int candidates_against_three(struct grid *grid, int side, uint16_t *cells);

/* Where either side makes an open two or better. They may be fouls. */
int candidates_relevant(struct grid *grid, uint16_t *cells);

/* For the move to be played: never a foul, and none only if the side has no legal move. In a lost
 * position, moves that at least block something. */
int candidates_at_root(struct grid *grid, int side, uint16_t *cells);
