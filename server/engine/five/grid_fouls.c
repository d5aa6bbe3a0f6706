/* Renju's fouls, read from the shapes. Only a double three needs stones to be played. */
#include "server/engine/five/grid.h"

/* Boards can be made on which the threes hang on each other without end. This gives up where the
 * referee does, after the same trials in the same order, so that the two still agree. */
enum { TRIALS_PER_BOARD = 32 * MAX_POINTS };

struct foul_check {
    struct grid *grid;
    struct cell_set *causes;
    int trials_left;
};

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

static bool is_foul(struct foul_check *check, int cell);

/* Whether the stone on the cell is part of a three that black may turn into a straight four. */
static bool is_real_three(struct foul_check *check, int cell, int direction)
{
    struct grid *grid = check->grid;
    for (int way = -1; way <= 1; way += 2) {
        int end = end_of_run(grid, cell, direction, way);
        if (end == NO_CELL ||
            shape_along(grid_shapes(grid, end), direction, SIDE_BLACK) != SHAPE_OPEN_FOUR)
            continue;
        if (check->causes)
            grid_mark_lines(grid, end, check->causes);
        if (--check->trials_left < 0 ||
            (grid->threats[end][SIDE_BLACK] != THREAT_FIVE && !is_foul(check, end)))
            return true;
    }
    return false;
}

static bool is_double_three(struct foul_check *check, int cell, int threes)
{
    struct grid *grid = check->grid;
    if (grid->ply == GRID_MAX_PLY)
        return true; /* the searches leave room for dozens of threes that hang on each other */
    uint32_t shapes = grid_shapes(grid, cell);
    int real = 0;
    grid_play(grid, cell, SIDE_BLACK);
    for (int direction = 0; real < 2 && real + threes >= 2; direction++) {
        enum shape shape = shape_along(shapes, direction, SIDE_BLACK);
        if (shape == SHAPE_OPEN_THREE || shape == SHAPE_WIDE_OPEN_THREE) {
            real += is_real_three(check, cell, direction);
            threes--;
        }
    }
    grid_undo(grid);
    return real == 2 || check->trials_left < 0;
}

static bool is_foul(struct foul_check *check, int cell)
{
    const struct grid *grid = check->grid;
    if (grid->threats[cell][SIDE_BLACK] == THREAT_FIVE)
        return false;
    uint32_t shapes = grid_shapes(grid, cell);
    int fours = shape_count(shapes, SIDE_BLACK, SHAPE_FOUR);
    int threes = shape_count(shapes, SIDE_BLACK, SHAPE_OPEN_THREE) - fours;
    bool is_plain_foul = fours > 1 || shape_count(shapes, SIDE_BLACK, SHAPE_DOUBLE_FOUR) ||
                         has_shape(shapes, SHAPE_OVERLINE);
    if (!is_plain_foul && threes < 2)
        return false;
    if (check->causes)
        grid_mark_lines(grid, cell, check->causes);
    return is_plain_foul || is_double_three(check, cell, threes);
}

bool grid_is_foul(struct grid *grid, int cell, struct cell_set *causes)
{
    int trials = TRIALS_PER_BOARD / (grid->rules.width * grid->rules.height);
    return is_foul(&(struct foul_check){grid, causes, trials}, cell);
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
