/* The 26 traditional names for the first three moves. */
#pragma once

#include "common/game/game.h"

/* In whatever way the stones are turned or mirrored; NULL if the game did not start with one. */
const char *named_opening(const struct game *game);
