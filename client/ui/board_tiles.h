/* The painted board at scale 2: a point is a tile of 4 x 2 cells, and has no middle one. */
#pragma once

#include "client/ui/board_view.h"

enum { TILE_SCALE = 2 };

void board_tile_paint(const struct board_view *view, struct point at);
