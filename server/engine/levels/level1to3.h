/* Levels 1 to 3, which look no further than the next stone. */
#pragma once

#include "common/base/random.h"
#include "server/engine/generic/position.h"

enum { LEVEL_RANDOM = 1, LEVEL_TAKES_WINS = 2, LEVEL_BLOCKS = 3 };

/* If every empty point is a foul: a pass where that is allowed, else one of the fouls. */
struct point level1to3_move(const struct position *position, int level, struct random *random);
