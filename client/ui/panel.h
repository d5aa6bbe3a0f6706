/* Beside the board: the players and their clocks, the moves, a review, spectators and chat. */
#pragma once

#include "client/ui/board_view.h"
#include "client/ui/state.h"

void panel_draw(const struct display *display, const struct board_view *board, struct area area);
