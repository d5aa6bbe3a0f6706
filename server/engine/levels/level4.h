/* Level 4: three plies over the points that touch a stone, with no randomness. A line is worth
 * the score of its third move less twice that of the reply. */
#pragma once

#include "server/engine/generic/limits.h"
#include "server/engine/generic/position.h"

enum { LEVEL_MINIMAX = 4 };

/* False if no such point is allowed. At a limit, the best so far is given. */
bool level4_move(const struct position *position, struct limits *limits, struct point *move);
