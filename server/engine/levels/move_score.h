/* What level 4 thinks of a single move. "Five", "four" and "three" mean k, k - 1 and k - 2. */
#pragma once

#include "server/engine/generic/position.h"

enum {
    MOVE_SCORE_FIVE = 10000,
    MOVE_SCORE_OPEN_FOUR = 1000,
    MOVE_SCORE_THREAT = 100, /* a four or an open three, broken or not */
    MOVE_SCORE_NEIGHBOUR = 1,
    MOVE_SCORE_REACH = 3, /* a stone changes the score of this many empty points along each ray */
};

struct scored_point {
    struct point at;
    int score;
};

/* For a stone of that colour on the empty point. Fouls are not looked at. */
int move_score_of(const struct board *board, struct point at, int color);

/* The empty points that touch a stone, best first and otherwise row by row. Release with free(). */
struct scored_point *move_score_rank(const struct position *position, int color, int *count);
