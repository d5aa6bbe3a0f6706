/* Spells out a result that a search has proved, as moves that a person can follow. */
#pragma once

#include "server/engine/engine.h"

/* Between two players: the move, then both sides' best moves down to that colour's winning line.
 * The line is left empty if the limits come first, or the win is not there. */
void forced_line_find(struct search *search, const struct position *position, struct point move,
                      int winner, const struct limits *limits, struct variation *line);
