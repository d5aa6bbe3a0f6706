/* Levels 6 to 10 for other k, and for three or more players. It deepens over each side's likeliest
 * moves: by alpha-beta between two, and among more with each playing for itself. Since it leaves
 * moves out, it proves nothing. */
#pragma once

#include "server/engine/generic/analysis.h"
#include "server/engine/generic/limits.h"
#include "server/engine/generic/position.h"

/* What a level may spend on a move; 0 at level 10. */
uint64_t alphabeta_nodes(int level);

void alphabeta_move(const struct position *position, int level, uint64_t seed,
                    struct limits *limits, struct analysis *analysis);
