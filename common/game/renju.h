/* Black's forbidden moves, as sections 3 and 9 of the RIF rules define them. */
#pragma once

#include "common/game/board.h"

enum foul { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE, FOUL_COUNT };

extern const char *const FOUL_NAMES[FOUL_COUNT];

/* The foul that a black stone on this empty point would be, whatever the board's rule.
 * Whether a three is real can depend on threes without end, as in a pattern that repeats across a
 * large board, so the work is bounded: past that, what looks like a double-three is one. */
enum foul renju_foul(const struct board *board, struct point at);
