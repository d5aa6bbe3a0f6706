/* The steps of an opening that are not plain moves: proposing, swapping, offering and picking.
 * It proposes what is even and chooses what is best. Levels 1 and 2 do either at random. */
#pragma once

#include "common/base/random.h"
#include "common/game/game.h"
#include "server/engine/generic/limits.h"

/* False if the turn is one for the best move, anywhere on the board. */
bool opening_play_is_needed(const struct game *game);

struct action opening_play_act(const struct game *game, int level, struct random random,
                               const struct limits *limits);
