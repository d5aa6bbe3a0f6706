/* A record's last position, as lines of text. */
#pragma once

#include "common/record/record.h"

/* The players, then the board. The last move is in (), and a winning line in []. */
void record_board_draw(struct buffer *out, const struct record *record, bool ascii);
