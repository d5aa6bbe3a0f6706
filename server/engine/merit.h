/* What level 4 thinks of a single move. "Five", "four" and "three" mean k, k - 1 and k - 2. */
#pragma once

#include "server/engine/position.h"

enum {
    MERIT_FIVE = 10000,
    MERIT_OPEN_FOUR = 1000,
    MERIT_THREAT = 100, /* a four or an open three, broken or not */
    MERIT_NEIGHBOUR = 1,
    MERIT_REACH = 3, /* a stone changes the merit of this many empty points along each ray */
};

struct rated_point {
    struct point at;
    int merit;
};

/* For a stone of that colour on the empty point. Fouls are not looked at. */
int merit_of(const struct board *board, struct point at, int color);

/* The empty points that touch a stone, best first and otherwise row by row. Release with free(). */
struct rated_point *merit_rank(const struct position *position, int color, int *count);
