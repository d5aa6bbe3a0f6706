/* Where a game starts, under the keys that CREATE, LOBBY, REVIEW, ANALYSE and a worker's job share:
 * "black=h8,i9 white=a1 turn=white moves=j10". Any of them may be absent. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/line.h"
#include "common/protocol/points.h"

#define DIAGRAM_KEYS "black white turn"

/* How many of a list of points are a diagram's stones. Black's come first, then white's, and then
 * the moves that follow. Zeroed, there is no diagram. */
struct setup {
    int counts[WHITE + 1];
    int turn; /* the colour to move after them */
};

extern const char *const SETUP_COLOR_NAMES[WHITE + 1];

static inline int setup_count(const struct setup *setup)
{
    return setup->counts[BLACK] + setup->counts[WHITE];
}

/* These three borrow from the list. */
struct points setup_stones(const struct setup *setup, const struct points *all, int color);
struct points setup_moves(const struct setup *setup, const struct points *all);
struct diagram setup_diagram(const struct setup *setup, const struct points *all);

/* Checks the form only. *all is taken to be uninitialised, and must be freed even on failure. */
bool setup_read(const struct line *line, struct setup *setup, struct points *all,
                struct problem *problem);

/* Puts the diagram and the moves to the referee, in a game without actions. False, with bad-option,
 * if one is not allowed. */
bool setup_play(struct game *game, const struct setup *setup, const struct points *all,
                struct problem *problem);

/* Writes the game's diagram, if it has one, each key after a space. */
void setup_write_diagram(struct buffer *out, const struct game *game);

/* The diagram and the moves. False if the colours do not take turns after the diagram. */
bool setup_write(struct buffer *out, const struct game *game, struct problem *problem);
