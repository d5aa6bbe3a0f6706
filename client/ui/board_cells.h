/* Tic-tac-toe as it is drawn on paper: X and O in nine cells. */
#pragma once

#include "client/ui/board_view.h"

/* The scale must be over 1. */
void board_cells_draw(const struct board_view *view);
