#include "server/engine/five/threat.h"

void threat_list(const struct grid *grid, int side, enum threat least, enum threat most,
                 struct cell_list *list)
{
    for (enum threat threat = most; threat >= least; threat--) {
        if (!grid_has(grid, side, threat))
            continue;
        for (int word = grid->first_word; word <= grid->last_word; word++) {
            for (uint64_t bits = grid->words[word].threats[side][threat]; bits; bits &= bits - 1)
                cell_list_add(list, cell_lowest(word, bits));
        }
    }
}

int threat_find(struct grid *grid, int side, enum threat threat)
{
    if (!grid_has(grid, side, threat))
        return NO_CELL;
    for (int word = grid->first_word; word <= grid->last_word; word++) {
        for (uint64_t bits = grid->words[word].threats[side][threat]; bits; bits &= bits - 1) {
            if (grid_allows(grid, cell_lowest(word, bits), side))
                return cell_lowest(word, bits);
        }
    }
    return NO_CELL;
}

static void list_blocks_of(const struct grid *grid, int attacker, int cell,
                           struct cell_list *blocks)
{
    cell_list_clear(blocks);
    cell_list_add(blocks, cell);
    bool is_five = grid->threats[cell][attacker] == THREAT_FIVE;
    if (is_five && !RULE_TRAITS[grid->rules.rule].both_ends_block)
        return;
    enum shape least = is_five ? SHAPE_FIVE : SHAPE_FOUR;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (shape_along(grid_shapes(grid, cell), direction, attacker) < least)
            continue;
        uint64_t window = grid_window(grid, cell, direction);
        unsigned points = shape_stoppers(&grid->table, window, attacker);
        for (; points; points &= points - 1) {
            int distance = __builtin_ctz(points) - SHAPE_REACH;
            cell_list_add(blocks, cell + distance * grid->steps[direction]);
        }
    }
}

static void keep_common(struct cell_list *list, const struct cell_list *other)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (cell_list_has(other, list->cells[i]))
            list->cells[kept++] = list->cells[i];
    }
    list->count = kept;
}

void threat_list_blocks(struct grid *grid, int attacker, enum threat threat,
                        struct cell_list *blocks)
{
    struct cell_list gains;
    cell_list_clear(&gains);
    threat_list(grid, attacker, threat, threat, &gains);
    cell_list_clear(blocks);
    bool is_first = true;
    for (int i = 0; i < gains.count; i++) {
        if (!grid_allows(grid, gains.cells[i], attacker))
            continue;
        struct cell_list more;
        list_blocks_of(grid, attacker, gains.cells[i], is_first ? blocks : &more);
        if (!is_first)
            keep_common(blocks, &more);
        is_first = false;
    }
}

/* Two threats at once win unless the block of one makes a four, or a foul is in the way. */
static int find_fork(struct grid *grid, int side)
{
    if (grid_has_fouls(grid, side) || threat_can_make_four(grid, side ^ 1))
        return NO_CELL;
    int cell = threat_find(grid, side, THREAT_FOUR_THREE);
    return cell != NO_CELL ? cell : threat_find(grid, side, THREAT_DOUBLE_THREE);
}

int threat_quick_win(struct grid *grid, int side, int *move)
{
    *move = threat_find(grid, side, THREAT_FIVE);
    if (*move != NO_CELL)
        return 1;
    if (grid_has(grid, side ^ 1, THREAT_FIVE))
        return 0;
    *move = threat_find(grid, side, THREAT_OPEN_FOUR);
    if (*move != NO_CELL)
        return 3;
    *move = find_fork(grid, side);
    return *move != NO_CELL ? 5 : 0;
}

static bool can_fork(struct grid *grid, int side)
{
    return threat_find(grid, side, THREAT_FOUR_THREE) != NO_CELL ||
           (grid_has(grid, side, THREAT_DOUBLE_THREE) && !grid_has_fouls(grid, side));
}

enum danger threat_danger(struct grid *grid, int side)
{
    if (threat_find(grid, side ^ 1, THREAT_OPEN_FOUR) != NO_CELL)
        return DANGER_THREE;
    return can_fork(grid, side ^ 1) ? DANGER_FORK : DANGER_NONE;
}

static enum means means_of(struct grid *grid, int side)
{
    if (can_fork(grid, side))
        return MEANS_FORK;
    return threat_can_make_four(grid, side) ? MEANS_FOUR : MEANS_NONE;
}

int threat_tension(struct grid *grid, int side)
{
    return (int)threat_danger(grid, side) * MEANS_COUNT + (int)means_of(grid, side);
}
