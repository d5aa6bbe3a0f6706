/* Positions for the engine's tests, and the referee's word on them. */
#pragma once

#include "common/base/random.h"
#include "server/engine/five/five.h"

enum { TEST_TABLE_BYTES = 1 << 20 };

/* Points are separated by spaces. */
struct board boards_from_moves(enum rule rule, int side, const char *moves);
struct board boards_from_stones(enum rule rule, int side, const char *black, const char *white);

/* Scatters up to so many stones, with no five and no four among them. */
struct board boards_random(struct random *random, const struct rules *rules, int stones);

struct point boards_point(const char *name);
struct point boards_point_number(const struct board *board, int number);

/* Empty, and no foul. */
bool boards_allow(const struct board *board, struct point at, int color);
bool boards_can_make_five(const struct board *board, int color);

/* Whether all the moves are legal, and the last but no other makes a five for `color`. */
bool boards_line_wins(struct board board, int color, const struct five_line *line);

static inline int other_color(int color)
{
    return BLACK + WHITE - color;
}
