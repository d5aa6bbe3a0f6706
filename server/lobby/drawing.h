/* A lobby for someone with nothing but nc. */
#pragma once

#include "server/lobby/lobby.h"

/* Appends lines of plain text: the board, who plays what, and what to type next. */
void lobby_draw(struct buffer *out, const struct lobby *lobby, int64_t now_ms);
