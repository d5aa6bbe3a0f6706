/* Level 5: level 4, but first a search for a forced win of its own, and against the opponent's. */
#pragma once

#include "server/engine/levels/search.h"

enum { LEVEL_THREATS = 5 };

/* False when level 4 has no move either. */
bool level5_move(struct search *search, const struct position *position, struct limits *limits,
                 struct point *move);
