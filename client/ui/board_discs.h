/* The painted board at an odd scale above 1: a point has a middle cell, so the grid is drawn in
 * lines and a stone is round. */
#pragma once

#include "client/ui/board_view.h"

void board_discs_paint(const struct board_view *view);

/* One stone, with its centre in that cell. It takes `scale` rows, and one cell less than twice
 * as many columns. */
void board_disc_paint(int y, int x, int scale, int color, enum ink ground);
