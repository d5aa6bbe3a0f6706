/* The positions of self-play games, as the network sees them, with what it should have said. */
#pragma once

#include "common/base/problem.h"
#include "server/engine/five/weights.h"

#include <stddef.h>

enum { SAMPLE_NO_MOVE = -1 };

/* A kind of point, and how many more of them there are than on the empty board. */
struct sample_point {
    struct patterns patterns;
    int16_t count;
    uint8_t near[RECENT_MOVES];
};

struct sample {
    size_t first_point;
    int point_count;
    int move_count; /* the first so many points are the moves to choose from */
    int best_move;  /* or SAMPLE_NO_MOVE */
    enum rule rule;
    int side;
    float chance;
};

/* Starts zeroed. */
struct dataset {
    struct sample *items;
    size_t count;
    size_t capacity;
    struct sample_point *points;
    size_t point_count;
    size_t point_capacity;
};

/* Adds a file's games to `taught`, but for every twentieth, which goes to `held_out`. */
bool dataset_read(const char *path, struct dataset *training, struct dataset *held_out,
                  struct problem *problem);

void dataset_free(struct dataset *dataset);
