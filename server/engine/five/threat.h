/* Reads threats, and the answers to them, off the grid. The lists may hold fouls. */
#pragma once

#include "server/engine/five/grid.h"

/* The side's cells with a threat from `least` to `most`, in one word of the sets. */
static inline uint64_t threat_word(const struct grid *grid, int word, int side, enum threat least,
                                   enum threat most)
{
    uint64_t cells = 0;
    for (enum threat threat = least; threat <= most; threat++)
        cells |= grid->words[word].threats[side][threat];
    return cells;
}

static inline bool threat_can_make_four(const struct grid *grid, int side)
{
    const int *counts = grid->threat_counts[side];
    return counts[THREAT_FOUR] + counts[THREAT_FOUR_THREE] + counts[THREAT_OPEN_FOUR] > 0;
}

/* Appends the side's cells with a threat from `least` to `most`, the strongest first. */
void threat_list(const struct grid *grid, int side, enum threat least, enum threat most,
                 struct cell_list *list);

/* The first cell of that threat that the side may play, or NO_CELL. */
int threat_find(struct grid *grid, int side, enum threat threat);

/* Fills the list with the cells where one enemy stone may spoil every five, or every open four,
 * that the attacker could now make. No other cell does, unless by turning it into a foul. */
void threat_list_blocks(struct grid *grid, int attacker, enum threat threat,
                        struct cell_list *blocks);

/* If the shapes alone show that the side to move wins: in how many moves of both sides, with the
 * first of them in *move. Otherwise 0. */
int threat_quick_win(struct grid *grid, int side, int *move);

/* A fork is a four-three or a double three. A fork at hand need not win, as a block may be a four.
 */
enum danger { DANGER_NONE, DANGER_FORK, DANGER_THREE, DANGER_COUNT };
enum means { MEANS_NONE, MEANS_FOUR, MEANS_FORK, MEANS_COUNT };
enum { TENSION_COUNT = DANGER_COUNT * MEANS_COUNT };

/* The worst that the side to move faces, short of a four. */
enum danger threat_danger(struct grid *grid, int side);

/* That danger times MEANS_COUNT, plus the best that the side can make at once. */
int threat_tension(struct grid *grid, int side);
