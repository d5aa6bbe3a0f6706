/* The painted board when it is large: each point is a tile, with a round stone of block glyphs. */
#pragma once

#include "client/screen/board_view.h"

void board_tile_paint(const struct board_view *view, struct point at);
