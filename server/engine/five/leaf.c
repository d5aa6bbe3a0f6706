#include "server/engine/five/leaf.h"

#include "server/engine/five/threat.h"

static int try_four(struct grid *grid, struct effort *effort, int side, int cell, int fours_left);

/* A four that makes nothing else is worth playing only to catch a foul. */
static bool leads_on(const struct grid *grid, int side, int cell)
{
    return shape_count(grid->shapes[cell], side, SHAPE_THREE) > 1 || grid_has_fouls(grid, side ^ 1);
}

/* The attacker is to move again, after a four and its block. */
static int go_on(struct grid *grid, struct effort *effort, int side, int fours_left)
{
    int cell;
    int length = threat_quick_win(grid, side, &cell);
    if (length || fours_left == 0)
        return length;
    if (grid_has(grid, side ^ 1, THREAT_FIVE)) {
        cell = threat_find(grid, side ^ 1, THREAT_FIVE);
        bool is_four = grid->threats[cell][side] >= THREAT_FOUR;
        return is_four ? try_four(grid, effort, side, cell, fours_left) : 0;
    }
    const struct grid_move *last_four = &grid->moves[grid->ply - 2];
    for (int i = 0; i < last_four->change_count && !length; i++) {
        cell = last_four->changes[i].cell;
        if (grid->threats[cell][side] >= THREAT_FOUR && leads_on(grid, side, cell))
            length = try_four(grid, effort, side, cell, fours_left);
    }
    return length;
}

/* The length of the win against the best block, counted from the defender's move. */
static int try_blocks(struct grid *grid, struct effort *effort, int side, int fours_left)
{
    if (grid_has(grid, side ^ 1, THREAT_FIVE))
        return 0;
    struct cell_list blocks;
    threat_list_blocks(grid, side, THREAT_FIVE, &blocks);
    int longest = 1;
    for (int i = 0; i < blocks.count; i++) {
        if (!grid_allows(grid, blocks.cells[i], side ^ 1))
            continue;
        effort_spend(effort);
        grid_play(grid, blocks.cells[i], side ^ 1);
        int length = go_on(grid, effort, side, fours_left);
        grid_undo(grid);
        if (length == 0)
            return 0;
        longest = length > longest ? length : longest;
    }
    return longest + 1;
}

static int try_four(struct grid *grid, struct effort *effort, int side, int cell, int fours_left)
{
    if (!grid_allows(grid, cell, side) || !effort_spend(effort))
        return 0;
    grid_play(grid, cell, side);
    int length = try_blocks(grid, effort, side, fours_left - 1);
    grid_undo(grid);
    return length ? length + 1 : 0;
}

int leaf_find_win(struct grid *grid, struct effort *effort, int side)
{
    if (!threat_can_make_four(grid, side))
        return 0;
    struct cell_list fours;
    cell_list_clear(&fours);
    threat_list(grid, side, THREAT_FOUR, THREAT_FOUR_THREE, &fours);
    int length = 0;
    for (int i = 0; i < fours.count && !length; i++) {
        if (leads_on(grid, side, fours.cells[i]))
            length = try_four(grid, effort, side, fours.cells[i], LEAF_MAX_FOURS);
    }
    return length;
}
