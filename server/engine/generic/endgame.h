/* A two-player position with few empty points, as sets of those points: one bit each. */
#pragma once

#include "server/engine/generic/position.h"

enum { ENDGAME_MAX_POINTS = 64 };

/* A window's weight halves with each stone that it lacks; this is that of a complete one. */
#define ENDGAME_FULL_WEIGHT (UINT64_C(1) << 32)

/* The k points in a row where a colour can still make its line. */
struct endgame_window {
    uint64_t points;
    uint64_t ends;       /* beyond the line, where stones can spoil it */
    bool can_be_shut_in; /* the opponent spoils it by taking all of those ends */
};

struct endgame {
    struct board board; /* as it was at the start */
    int point_count;
    struct point points[ENDGAME_MAX_POINTS];
    struct endgame_window *windows[WHITE + 1]; /* by colour; owned */
    int window_counts[WHITE + 1];
};

/* How a colour's windows stand. */
struct endgame_totals {
    uint64_t wins;   /* points that win at once */
    uint64_t blocks; /* points where the opponent may stop one of those wins */
    uint64_t total;  /* the weight of all that are still alive */
    uint64_t weights[ENDGAME_MAX_POINTS];
};

/* The board has at most ENDGAME_MAX_POINTS empty points. */
void endgame_init(struct endgame *endgame, const struct board *board);
void endgame_free(struct endgame *endgame);

/* `own` and `others` are the points that the two sides have taken since the start. */
void endgame_count_windows(const struct endgame *endgame, int color, uint64_t own, uint64_t others,
                           struct endgame_totals *totals);
