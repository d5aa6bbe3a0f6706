/* Beside the board: the players and their clocks, the moves, a review, spectators and chat. */
#pragma once

#include "client/app/view.h"
#include "client/ui/board_view.h"
#include "client/ui/chat_log.h"

void panel_draw(const struct view *view, const struct chat_log *log, const struct board_view *board,
                struct area area);
