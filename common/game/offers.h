/* When two offered fifth moves count as one. */
#pragma once

#include "common/game/game.h"

/* True if a rotation or reflection maps the game's stones onto themselves, colours kept, and a
 * onto b. It is taken about the stones' own middle, which need not be the board's. */
bool offers_are_symmetric(const struct game *game, struct point a, struct point b);
