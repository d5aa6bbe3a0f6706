/* A board for any k and number of players, under a rule with no fouls or blocked ends. It counts
 * the windows, k points in a row, that each colour can still fill, and keeps the counts as stones
 * come and go. A spot is a point's index in board.colors. */
#pragma once

#include "server/engine/generic/position.h"

enum { NO_SPOT = -1, MOST_LACKING = 3 };

/* One colour's windows through one spot. */
struct spot_windows {
    int32_t worth;                      /* of playing there */
    uint16_t lacking[MOST_LACKING + 1]; /* how many lack 1, 2 and 3 stones */
};

struct window {
    uint16_t stones;
    uint16_t sum; /* of their colours, and of the squares: these tell if all are the same */
    uint16_t squares;
};

struct window_board {
    struct position position;     /* its colour to move is that of the start */
    struct window *by_start;      /* by first spot and direction */
    struct spot_windows *by_spot; /* by spot and colour */
    int64_t strength[MAX_PLAYERS + 1];
    int lacking[MAX_PLAYERS + 1][MOST_LACKING + 1];
    uint64_t key;
    uint64_t cost; /* of a move, in nodes */

    int *near; /* spots in line with a stone and close to it; some have stones themselves */
    int near_count;
    uint8_t *nearness; /* by spot: how many stones it is near */
};

struct window_board *window_board_new(const struct position *position);
void window_board_free(struct window_board *windows);

/* Stones are taken back in reverse order. */
void window_board_place(struct window_board *windows, int spot, int color);
void window_board_take_back(struct window_board *windows, int spot);

struct point window_board_point(const struct window_board *windows, int spot);

static inline const struct spot_windows *window_board_at(const struct window_board *windows,
                                                         int spot, int color)
{
    return &windows->by_spot[spot * windows->position.board.rules.players + color - 1];
}

/* Whether the spot is empty and in one of the colour's windows that lack so many stones. */
static inline bool window_board_lacks(const struct window_board *windows, int spot, int color,
                                      int lacking)
{
    return windows->position.board.colors[spot] == NO_STONE &&
           window_board_at(windows, spot, color)->lacking[lacking] > 0;
}

/* How many spots win at once for the colour, counting to 2 at most. *spot is the first. */
int window_board_count_wins(const struct window_board *windows, int color, int *spot);

/* A spot that gives the colour, which has no winning spot, two of them; or NO_SPOT. */
int window_board_find_fork(struct window_board *windows, int color);
