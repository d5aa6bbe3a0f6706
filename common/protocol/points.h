/* Lists of points on the wire: "h8,i9,j10". */
#pragma once

#include "common/base/buffer.h"
#include "common/game/board.h"

/* A zeroed list is empty. */
struct points {
    struct point *items; /* owned */
    int count;
};

/* *points is taken to be uninitialised, and is left empty on failure. NULL and "" are empty. */
bool points_parse(const char *text, struct points *points, struct problem *problem);
void points_add(struct points *points, struct point point);
void points_free(struct points *points);

void points_write(struct buffer *out, const struct point *points, int count);
