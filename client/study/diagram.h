/* A position apart from the moves that led to it. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "common/game/game.h"

/* Makes the board's stones the diagram of a game that has no actions. */
bool diagram_set_up(struct game *game, const struct board *board, int turn,
                    struct problem *problem);

/* Appends the keys of setup.h. Where a server would refuse the moves, as it would a library's pass
 * or two moves by one colour, the stones go as a diagram. */
bool diagram_write_position(struct buffer *out, const struct game *game, struct problem *problem);
