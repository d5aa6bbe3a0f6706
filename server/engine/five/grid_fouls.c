/* Renju's fouls, read from the shapes. Only a double three needs stones to be played. */
#include "server/engine/five/grid.h"

static bool has_shape(uint32_t shapes, enum shape shape)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (shape_along(shapes, direction, SIDE_BLACK) == shape)
            return true;
    }
    return false;
}

/* The first point past black's run, going one way (-1 or 1) from the cell, if that is empty. */
static int end_of_run(const struct grid *grid, int cell, int direction, int way)
{
    uint64_t window = grid_window(grid, cell, direction);
    for (int distance = 1; distance <= SHAPE_REACH; distance++) {
        uint64_t spot = (window >> (SHAPE_REACH + way * distance) * SPOT_BITS) & SPOT_WALL;
        if (spot != SPOT_BLACK)
            return spot == SPOT_EMPTY ? cell + way * distance * grid->steps[direction] : NO_CELL;
    }
    return NO_CELL;
}

/* Whether the stone on the cell is part of a three that black may turn into a straight four. */
static bool is_real_three(struct grid *grid, int cell, int direction, struct cell_set *causes)
{
    for (int way = -1; way <= 1; way += 2) {
        int end = end_of_run(grid, cell, direction, way);
        if (shape_along(grid->shapes[end], direction, SIDE_BLACK) != SHAPE_OPEN_FOUR)
            continue;
        if (causes)
            grid_mark_lines(grid, end, causes);
        if (grid->threats[end][SIDE_BLACK] != THREAT_FIVE && !grid_is_foul(grid, end, causes))
            return true;
    }
    return false;
}

static bool is_double_three(struct grid *grid, int cell, struct cell_set *causes)
{
    if (grid->ply == GRID_MAX_PLY)
        return true; /* the searches leave room for dozens of threes that hang on each other */
    uint32_t shapes = grid->shapes[cell];
    int threes = 0;
    grid_play(grid, cell, SIDE_BLACK);
    for (int direction = 0; direction < DIRECTION_COUNT && threes < 2; direction++) {
        enum shape shape = shape_along(shapes, direction, SIDE_BLACK);
        if (shape == SHAPE_OPEN_THREE || shape == SHAPE_WIDE_OPEN_THREE)
            threes += is_real_three(grid, cell, direction, causes);
    }
    grid_undo(grid);
    return threes == 2;
}

bool grid_is_foul(struct grid *grid, int cell, struct cell_set *causes)
{
    if (grid->threats[cell][SIDE_BLACK] == THREAT_FIVE)
        return false;
    uint32_t shapes = grid->shapes[cell];
    int fours = shape_count(shapes, SIDE_BLACK, SHAPE_FOUR);
    int threes = shape_count(shapes, SIDE_BLACK, SHAPE_OPEN_THREE) - fours;
    bool is_plain_foul = fours > 1 || shape_count(shapes, SIDE_BLACK, SHAPE_DOUBLE_FOUR) ||
                         has_shape(shapes, SHAPE_OVERLINE);
    if (!is_plain_foul && threes < 2)
        return false;
    if (causes)
        grid_mark_lines(grid, cell, causes);
    return is_plain_foul || is_double_three(grid, cell, causes);
}

int grid_keep_allowed(struct grid *grid, int side, uint16_t *cells, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (grid_allows(grid, cells[i], side))
            cells[kept++] = cells[i];
    }
    return kept;
}
