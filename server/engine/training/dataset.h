/* Positions of self-play games, as the network sees them, with what it should have said. */
#pragma once

#include "server/engine/five/grid.h"
#include "server/engine/five/weights.h"
#include "server/engine/training/game_file.h"

struct sample_point {
    uint16_t rows[POINT_ROWS];
    uint16_t cell;
    bool is_sharp;
    uint8_t near[RECENT_MOVES];
};

/* The share of the policy that one move should get. */
struct sample_target {
    int point;
    float share;
};

/* Its points are the relevant ones that are no moves, then those that are, then the other moves. */
struct sample {
    size_t first_point;
    int first_move;
    int relevant_count;
    int point_count;
    enum rule rule;
    int side;
    int tension;
    int steps[DIRECTION_COUNT]; /* between cells */
    float chance;
    int target_count; /* 0 in a lost position, where no move is the right one */
    struct sample_target targets[FIVE_VARIATIONS_MAX];
};

/* Setting both counts to 0 empties it. */
struct dataset {
    struct sample *samples;
    size_t count;
    size_t capacity;
    struct sample_point *points;
    size_t point_count;
    size_t point_capacity;
    struct grid grids[RULE_COUNT]; /* one each, as a change of rule means new tables */
};

struct dataset *dataset_new(void);
void dataset_free(struct dataset *dataset);

void dataset_add_game(struct dataset *dataset, const struct played_game *game);
