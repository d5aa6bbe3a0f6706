#include "server/engine/five/candidates.h"

#include "server/engine/five/threat.h"

#include <string.h>

/* Early on, a good move need not be in line with any stone. */
enum { OPENING_STONES = 8, NEARBY = 2 };

static int copy_list(const struct cell_list *list, uint16_t *cells)
{
    memcpy(cells, list->cells, (size_t)list->count * sizeof cells[0]);
    return list->count;
}

int candidates_against_three(struct grid *grid, int side, uint16_t *cells)
{
    struct cell_list list;
    threat_list_blocks(grid, side ^ 1, THREAT_OPEN_FOUR, &list);
    int blocks = list.count;
    list.count = 0;
    for (int i = 0; i < blocks; i++) {
        if (grid->threats[list.cells[i]][side] < THREAT_FOUR)
            list.cells[list.count++] = list.cells[i];
    }
    threat_list(grid, side, THREAT_FOUR, THREAT_OPEN_FOUR, &list);
    return copy_list(&list, cells);
}

int candidates_relevant(struct grid *grid, uint16_t *cells)
{
    const struct grid_relevant *relevant = grid_relevant(grid);
    memcpy(cells, relevant->cells, (size_t)relevant->count * sizeof cells[0]);
    return relevant->count;
}

static int legal_answers(struct grid *grid, int side, uint16_t *cells)
{
    struct cell_list list;
    enum threat threat = THREAT_FIVE;
    int count;
    if (grid_has(grid, side ^ 1, THREAT_FIVE)) {
        threat_list_blocks(grid, side ^ 1, THREAT_FIVE, &list);
        count = copy_list(&list, cells);
    } else if (threat_find(grid, side ^ 1, THREAT_OPEN_FOUR) != NO_CELL) {
        threat = THREAT_OPEN_FOUR;
        count = candidates_against_three(grid, side, cells);
    } else {
        return 0;
    }
    count = grid_keep_allowed(grid, side, cells, count);
    if (count)
        return count;
    cell_list_clear(&list);
    threat_list(grid, side ^ 1, threat, threat, &list);
    return grid_keep_allowed(grid, side, cells, copy_list(&list, cells));
}

static void mark_nearby(const struct grid *grid, struct point stone, struct cell_set *set)
{
    for (int dy = -NEARBY; dy <= NEARBY; dy++) {
        for (int dx = -NEARBY; dx <= NEARBY; dx++) {
            struct point at = point_at(stone.x + dx, stone.y + dy);
            if (rules_contain(&grid->rules, at) && grid_is_empty(grid, grid_cell(grid, at)))
                cell_set_add(set, grid_cell(grid, at));
        }
    }
}

static int relevant_or_nearby(struct grid *grid, uint16_t *cells)
{
    struct cell_set set = {{0}};
    for (int i = candidates_relevant(grid, cells); i > 0; i--)
        cell_set_add(&set, cells[i - 1]);
    if (grid_is_bare(grid))
        mark_nearby(grid, rules_center(&grid->rules), &set);
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        if (grid->spots[cell] == SPOT_BLACK || grid->spots[cell] == SPOT_WHITE)
            mark_nearby(grid, grid_point(grid, cell), &set);
    }
    int count = 0;
    for (int word = 0; word <= cell_word(grid->cell_limit); word++) {
        for (uint64_t bits = set.words[word]; bits; bits &= bits - 1)
            cells[count++] = (uint16_t)cell_lowest(word, bits);
    }
    return count;
}

static int all_empty(const struct grid *grid, uint16_t *cells)
{
    int count = 0;
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        if (grid_is_empty(grid, cell))
            cells[count++] = (uint16_t)cell;
    }
    return count;
}

int candidates_at_root(struct grid *grid, int side, uint16_t *cells)
{
    int stones = grid->rules.width * grid->rules.height - grid->empty_points;
    int count = legal_answers(grid, side, cells);
    if (count == 0 && stones > OPENING_STONES)
        count = grid_keep_allowed(grid, side, cells, candidates_relevant(grid, cells));
    if (count == 0)
        count = grid_keep_allowed(grid, side, cells, relevant_or_nearby(grid, cells));
    if (count == 0)
        count = grid_keep_allowed(grid, side, cells, all_empty(grid, cells));
    return count;
}
