/* Level 5: level 4, but first a search for a forced win of its own, and against the opponent's. */
#pragma once

#include "server/engine/search.h"

enum { LEVEL_TACTICIAN = 5 };

/* False when level 4 has no move either. */
bool tactician_move(struct search *search, const struct position *position, struct budget *budget,
                    struct point *move);
