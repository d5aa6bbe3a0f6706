/* Beside the board: the players and their clocks, the moves, a review, spectators and chat. */
#pragma once

#include "client/screen/board_view.h"
#include "client/screen/state.h"

void panel_draw(const struct display *display, const struct board_view *board, struct area area);
