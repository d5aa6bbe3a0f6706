/* Level 4: three plies over the points that touch a stone, with no randomness. A line is worth
 * the merit of its third move less twice that of the reply. */
#pragma once

#include "server/engine/budget.h"
#include "server/engine/position.h"

enum { LEVEL_MINIMAX = 4 };

/* False if no such point is allowed. When the budget runs out, the best so far is given. */
bool minimax_move(const struct position *position, struct budget *budget, struct point *move);
