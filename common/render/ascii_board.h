/* A board as lines of text, with its coordinates. */
#pragma once

#include "common/base/buffer.h"
#include "common/game/rules.h"

/* Scripts read these boards, so each keeps the spacing that it was released with. */
enum ascii_board_style {
    ASCII_BOARD_SERVER, /* the reply to BOARD */
    ASCII_BOARD_PLAIN,  /* the client's plain mode */
    ASCII_BOARD_RECORD, /* fiveline record show */
};

struct ascii_point {
    const char
        *glyph; /* one cell wide, or two on a record's board; NULL for the dot of an empty point */
    bool is_last_move;
    bool is_in_winning_line;
};

typedef struct ascii_point ascii_point_getter(const void *context, struct point at);

/* Every line ends in a newline. */
void ascii_board_write(struct buffer *out, const struct rules *rules, enum ascii_board_style style,
                       ascii_point_getter *get_point, const void *context);
