/* Black's forbidden moves, as sections 3 and 9 of the RIF rules define them. */
#pragma once

#include "common/game/board.h"

enum foul { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE, FOUL_COUNT };

extern const char *const FOUL_NAMES[FOUL_COUNT];

/* The foul that a black stone on this empty point would be, whatever the board's rule. */
enum foul renju_foul(const struct board *board, struct point at);
