/* The referee's board: plain and general. It owns no memory, so it can be assigned. */
#pragma once

#include <stddef.h>

#include "common/game/rules.h"

struct board {
    struct rules rules;
    int stones;
    uint8_t colors[MAX_POINTS]; /* row by row from the bottom, rules.width to a row */
};

/* Stones in a row, from one end. */
struct run {
    struct point start;
    struct point direction;
    int length;
};

enum { OFF_BOARD = -1 };

void board_init(struct board *board, const struct rules *rules);

/* How much of its end a board under these rules never uses. A struct that ends in a board may be
 * allocated that much shorter, and must then be copied by its size, and not assigned. */
static inline size_t board_spare_bytes(const struct rules *rules)
{
    return (size_t)(MAX_POINTS - rules->width * rules->height);
}

/* The colour there, NO_STONE or OFF_BOARD. */
static inline int board_get(const struct board *board, struct point at)
{
    if (!rules_contain(&board->rules, at))
        return OFF_BOARD;
    return board->colors[at.y * board->rules.width + at.x];
}

/* NO_STONE takes a stone away. The point must be on the board. */
void board_set(struct board *board, struct point at, int color);

static inline int board_empty_points(const struct board *board)
{
    return board->rules.width * board->rules.height - board->stones;
}

/* Whether so many unbroken stones of that colour would win there. */
bool board_run_wins(const struct board *board, struct run run, int color);

/* Whether those points would win once all were that colour's, given the stones beyond them. */
bool board_window_can_win(const struct board *board, struct run window, int color);

/* The two below take a stone of that colour to stand at the point, whether or not it does. */

struct run board_run(const struct board *board, struct point at, struct point direction, int color);

/* True if the stone is part of a winning line, which is stored in *line unless that is NULL. */
bool board_line_through(const struct board *board, struct point at, int color, struct run *line);
