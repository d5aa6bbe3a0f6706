/* The engine's board. It knows what either side would make on every empty point, and a move
 * updates only the 40 points in line with it, whatever the size of the board. */
#pragma once

#include "common/game/board.h"
#include "server/engine/five/cells.h"
#include "server/engine/five/pattern.h"
#include "server/engine/five/tally.h"

#include <stddef.h>

enum {
    GRID_MAX_PLY = 320, /* moves that can be taken back */
    GRID_MAX_CHANGES = DIRECTION_COUNT * 2 * SHAPE_REACH,
    GRID_LINE_BYTES = (2 * MAX_SIDE + 1) * (MAX_SIDE + SHAPE_REACH) * SPOT_BITS / 8,
};

/* What the lines through a cell make of it. */
struct grid_crossing {
    _Alignas(16) struct patterns patterns; /* by direction; of an empty cell only */
    uint64_t tally;                        /* 0 unless it is empty */
};

struct grid_threat_change {
    uint16_t cell;
    uint8_t threats_before[SIDE_COUNT];
};

/* A move, with all that is needed to take it back. */
struct grid_move {
    int cell;
    int side;
    int first_word_before;
    int last_word_before;
    int change_count;
    int threat_change_count;
    uint16_t changed_cells[GRID_MAX_CHANGES + 1]; /* the move's own comes first */
    struct grid_crossing crossings_before[GRID_MAX_CHANGES + 1];
    struct grid_threat_change threat_changes[GRID_MAX_CHANGES + 2];
};

/* Sets of cells, one word of each. THREAT_NONE's has no meaning. */
struct grid_word {
    uint64_t threats[SIDE_COUNT][THREAT_COUNT];
};

/* The empty cells for which tally_is_relevant() holds, in order. */
struct grid_relevant {
    uint64_t key; /* of the position that they were listed for: most never need them */
    int count;
    uint16_t cells[MAX_CELLS];
};

/* Large, so keep it off the stack. It must start zeroed. Others read it but never write. */
struct grid {
    struct rules rules;
    int stride;
    int cell_limit;
    int steps[DIRECTION_COUNT];
    uint32_t reach; /* the lower bit of each spot of a window whose shapes its middle can change */
    uint64_t key;
    int empty_points;
    int first_word; /* no set has a cell outside these words */
    int last_word;
    int threat_counts[SIDE_COUNT][THREAT_COUNT];
    int ply;
    struct grid_move moves[GRID_MAX_PLY];
    struct grid_word words[MAX_CELL_WORDS];
    struct grid_relevant relevant;
    struct grid_crossing crossings[MAX_CELLS];
    uint8_t threats[MAX_CELLS][SIDE_COUNT];
    uint8_t spots[MAX_CELLS];
    /* Each direction's lines end to end, with walls between, and where each cell lies in them. */
    uint8_t lines[DIRECTION_COUNT][GRID_LINE_BYTES];
    uint16_t slots[MAX_CELLS][DIRECTION_COUNT];
    struct shape_table table;
    struct pattern_table pattern_table;
    struct tally_table tally_table;
};

void grid_clear(struct grid *grid, const struct rules *rules);
void grid_load(struct grid *grid, const struct board *board);

/* The cell must be empty. */
void grid_play(struct grid *grid, int cell, int side);
void grid_undo(struct grid *grid);

/* Makes the moves so far part of the position: they can no longer be taken back. */
void grid_commit(struct grid *grid);

/* The list holds until the next move. */
const struct grid_relevant *grid_relevant(struct grid *grid);

/* The window around the cell, as shape.h reads it. */
uint64_t grid_window(const struct grid *grid, int cell, int direction);

/* The hash of the position after that move, and with `side` to move. */
uint64_t grid_key_after(const struct grid *grid, int cell, int side);

static inline uint64_t grid_key(const struct grid *grid, int side)
{
    return side == SIDE_BLACK ? grid->key : ~grid->key;
}

static inline int grid_cell(const struct grid *grid, struct point at)
{
    return 1 + at.y * grid->stride + at.x;
}

/* NO_CELL is a pass. */
static inline struct point grid_point(const struct grid *grid, int cell)
{
    if (cell == NO_CELL)
        return point_pass();
    return point_at((cell - 1) % grid->stride, (cell - 1) / grid->stride);
}

static inline bool grid_is_empty(const struct grid *grid, int cell)
{
    return grid->spots[cell] == SPOT_EMPTY;
}

/* Those of an empty cell, as shape.h reads them. */
static inline uint32_t grid_shapes(const struct grid *grid, int cell)
{
    uint32_t shapes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int pattern = grid->crossings[cell].patterns.along[direction];
        shapes |= (uint32_t)grid->pattern_table.pairs[pattern] << 8 * direction;
    }
    return shapes;
}

static inline bool grid_is_sharp(const struct grid *grid, int cell)
{
    return tally_is_sharp(grid->crossings[cell].tally);
}

static inline bool grid_is_bare(const struct grid *grid)
{
    return grid->empty_points == grid->rules.width * grid->rules.height;
}

/* Whether the side has a cell of exactly that threat. */
static inline bool grid_has(const struct grid *grid, int side, enum threat threat)
{
    return grid->threat_counts[side][threat] > 0;
}

static inline bool grid_has_fouls(const struct grid *grid, int side)
{
    return rule_has_fouls(grid->rules.rule, BLACK + side);
}

/* Adds the empty cells that share a window with this one. */
void grid_mark_lines(const struct grid *grid, int cell, struct cell_set *set);

/* Whether black would foul on the empty cell in Renju. Unless `causes` is NULL, it gains every
 * cell where one more stone could change a foul, or a double three's not being one. */
bool grid_is_foul(struct grid *grid, int cell, struct cell_set *causes);

static inline bool grid_allows(struct grid *grid, int cell, int side)
{
    return !grid_has_fouls(grid, side) || !grid_is_foul(grid, cell, NULL);
}

/* Drops the fouls from the cells, and returns how many are left. */
int grid_keep_allowed(struct grid *grid, int side, uint16_t *cells, int count);
