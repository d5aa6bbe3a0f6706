/* Draws a board: painted on wood, or in letters. In both, every state has a shape of its own. */
#pragma once

#include "client/ui/board_view.h"

void board_draw(const struct board_view *view);

/* One stone, as the board shows it, in three cells. */
void board_draw_sample(const struct board_view *view, int y, int x, int color);
