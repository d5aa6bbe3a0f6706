/* Perfect play between two players, under any rule, when few points are empty. */
#pragma once

#include <stddef.h>

#include "server/engine/generic/endgame.h"
#include "server/engine/generic/limits.h"

enum exact_value { EXACT_UNKNOWN, EXACT_LOSS, EXACT_DRAW, EXACT_WIN };

enum exact_aim {
    EXACT_ANY_WAY, /* any move that keeps the value */
    EXACT_BEST_WAY /* the quickest win or the longest defence, which takes longer to find */
};

/* The value for the side to move; unknown if a limit is reached, or with more than
 * ENDGAME_MAX_POINTS empty. *move is kept if it is as good as any, and else is replaced. */
enum exact_value exact_solve(const struct position *position, enum exact_aim aim,
                             size_t table_bytes, struct limits *limits, struct point *move);
