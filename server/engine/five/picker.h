/* Hands out a position's moves from the best score down. Most searches stop after a few, so it
 * sorts no more than it is asked for. */
#pragma once

#include "server/engine/five/cells.h"

struct picker {
    int count;
    int top_score;
    int32_t entries[CELL_LIST_MAX]; /* the score above the cell, so that they compare by score */
};

struct pick {
    int cell;      /* NO_CELL after the last */
    int shortfall; /* of its score, from the top one */
};

/* Keeps the best CELL_LIST_MAX moves. Overwrites the scores. */
void picker_fill(struct picker *picker, const uint16_t *cells, int32_t *scores, int count);

struct pick picker_next(struct picker *picker);
