/* A scripted beginner, as a yardstick for the ladder. It shares no code with the AI's players. */
#pragma once

#include "common/base/random.h"
#include "common/game/board.h"

/* It takes a win. It blocks nine fours in ten, makes an open four if it can, and blocks six threes
 * in ten. Otherwise it lengthens its longest run. For freestyle between two players. */
struct point novice_move(const struct board *board, int color, struct random *random);
