#include "server/engine/five/vcf.h"

#include "server/engine/five/threat.h"

enum { NO_WIN = -1, SEARCHED_OUT = UINT16_MAX, SHORTEST_UP_TO = 6 };

static const uint64_t KEY_SALT = UINT64_C(0x6a09e667f3bcc908);

static struct vcf_win find(struct vcf_solver *solver, int most_fours, bool follows_four);

static void mark_threats(const struct vcf_solver *solver, int side, enum threat least)
{
    const struct grid *grid = solver->grid;
    for (int word = grid->first_word; solver->zone && word <= grid->last_word; word++)
        solver->zone->words[word] |= threat_word(grid, word, side, least, THREAT_FIVE);
}

static void mark_move(const struct vcf_solver *solver, int cell, int side)
{
    if (!solver->zone)
        return;
    cell_set_add(solver->zone, cell);
    if (grid_has_fouls(solver->grid, side))
        grid_is_foul(solver->grid, cell, solver->zone);
    /* In caro a stone beyond the end of a five can spoil it too. */
    if (RULE_TRAITS[solver->grid->rules.rule].both_ends_block && side == solver->attacker)
        grid_mark_lines(solver->grid, cell, solver->zone);
}

static int win_after_block(struct vcf_solver *solver, int block, int most_fours)
{
    int defender = solver->attacker ^ 1;
    if (!grid_allows(solver->grid, block, defender))
        return 0;
    limits_spend(solver->limits, 1);
    grid_play(solver->grid, block, defender);
    struct vcf_win win = find(solver, most_fours, true);
    if (win.move != NO_CELL)
        mark_threats(solver, defender, THREAT_FOUR);
    grid_undo(solver->grid);
    return win.move != NO_CELL ? win.fours : NO_WIN;
}

/* A four has been played. How many more does the best block cost? */
static int win_after_four(struct vcf_solver *solver, int most_fours)
{
    int defender = solver->attacker ^ 1;
    if (grid_has(solver->grid, defender, THREAT_FIVE))
        return NO_WIN;
    struct cell_list blocks;
    threat_list_blocks(solver->grid, solver->attacker, THREAT_FIVE, &blocks);
    int longest = 0;
    for (int i = 0; i < blocks.count; i++) {
        int fours = win_after_block(solver, blocks.cells[i], most_fours);
        if (fours == NO_WIN)
            return NO_WIN;
        mark_move(solver, blocks.cells[i], defender);
        longest = fours > longest ? fours : longest;
    }
    mark_threats(solver, solver->attacker, THREAT_FIVE);
    return longest;
}

static struct vcf_win try_four(struct vcf_solver *solver, int cell, int most_fours)
{
    struct grid *grid = solver->grid;
    if (!grid_allows(grid, cell, solver->attacker))
        return (struct vcf_win){NO_CELL, 0};
    if (grid->threats[cell][solver->attacker] == THREAT_OPEN_FOUR && !solver->zone &&
        !grid_has(grid, solver->attacker ^ 1, THREAT_FIVE))
        return (struct vcf_win){cell, 1};
    if (!limits_spend(solver->limits, 1))
        return (struct vcf_win){NO_CELL, 0};
    grid_play(grid, cell, solver->attacker);
    int more = win_after_four(solver, most_fours - 1);
    grid_undo(grid);
    if (more == NO_WIN)
        return (struct vcf_win){NO_CELL, 0};
    mark_move(solver, cell, solver->attacker);
    return (struct vcf_win){cell, more + 1};
}

static void list_blocking_fours(const struct vcf_solver *solver, struct cell_list *fours)
{
    struct cell_list blocks;
    threat_list_blocks(solver->grid, solver->attacker ^ 1, THREAT_FIVE, &blocks);
    for (int i = 0; i < blocks.count; i++) {
        if (solver->grid->threats[blocks.cells[i]][solver->attacker] >= THREAT_FOUR)
            cell_list_add(fours, blocks.cells[i]);
    }
}

/* A four that makes nothing else may still catch a foul. */
static bool is_promising(const struct vcf_solver *solver, int cell)
{
    enum threat threat = solver->grid->threats[cell][solver->attacker];
    if (threat != THREAT_FOUR)
        return threat == THREAT_FOUR_THREE;
    return !solver->needs_three || grid_has_fouls(solver->grid, solver->attacker ^ 1) ||
           shape_count(grid_shapes(solver->grid, cell), solver->attacker, SHAPE_THREE) > 1;
}

static void list_promising_fours(const struct vcf_solver *solver, bool follows_four,
                                 struct cell_list *fours)
{
    const struct grid *grid = solver->grid;
    struct cell_list all;
    cell_list_clear(&all);
    if (follows_four) {
        const struct grid_move *four = &grid->moves[grid->ply - 2];
        for (int i = 0; i < four->threat_change_count; i++)
            cell_list_add(&all, four->threat_changes[i].cell);
    } else {
        threat_list(grid, solver->attacker, THREAT_FOUR, THREAT_FOUR_THREE, &all);
    }
    threat_list(grid, solver->attacker, THREAT_OPEN_FOUR, THREAT_OPEN_FOUR, fours);
    for (int i = 0; i < all.count; i++) {
        if (is_promising(solver, all.cells[i]))
            cell_list_add(fours, all.cells[i]);
    }
}

static void list_fours(struct vcf_solver *solver, bool follows_four, struct cell_list *fours)
{
    cell_list_clear(fours);
    if (grid_has(solver->grid, solver->attacker ^ 1, THREAT_FIVE))
        list_blocking_fours(solver, fours);
    else if (solver->is_quick)
        list_promising_fours(solver, follows_four, fours);
    else
        threat_list(solver->grid, solver->attacker, THREAT_FOUR, THREAT_OPEN_FOUR, fours);
    solver->was_cut_short |= fours->overflowed;
}

/* A last four wins only by being open, or by catching a foul. */
static bool can_be_last(const struct vcf_solver *solver, int cell)
{
    return solver->grid->threats[cell][solver->attacker] == THREAT_OPEN_FOUR ||
           grid_has_fouls(solver->grid, solver->attacker ^ 1);
}

static struct vcf_win try_fours(struct vcf_solver *solver, int most_fours, bool follows_four)
{
    struct cell_list fours;
    list_fours(solver, follows_four, &fours);
    struct vcf_win win = {NO_CELL, 0};
    for (int i = 0; i < fours.count && win.move == NO_CELL; i++) {
        if (most_fours > 1 || (most_fours == 1 && can_be_last(solver, fours.cells[i])))
            win = try_four(solver, fours.cells[i], most_fours);
        else
            solver->was_cut_short = true;
    }
    return win;
}

static struct vcf_win search_and_store(struct vcf_solver *solver, uint64_t key, int most_fours)
{
    bool was_cut_short = solver->was_cut_short;
    uint64_t nodes_before = solver->limits->nodes;
    solver->was_cut_short = false;
    struct vcf_win win = try_fours(solver, most_fours, false);
    if (!solver->limits->is_reached) {
        int searched = solver->was_cut_short ? most_fours : SEARCHED_OUT;
        struct vcf_result result = {(uint16_t)win.move,
                                    (uint16_t)(win.move ? win.fours : searched)};
        tt_store(solver->tt, key, tt_priority_of_nodes(solver->limits->nodes - nodes_before),
                 (union tt_data){.vcf = result});
    }
    solver->was_cut_short |= was_cut_short;
    return win;
}

static struct vcf_win probe_or_search(struct vcf_solver *solver, int most_fours)
{
    uint64_t key = grid_key(solver->grid, solver->attacker) ^ KEY_SALT;
    union tt_data found;
    if (!tt_probe(solver->tt, key, &found))
        return search_and_store(solver, key, most_fours);
    struct vcf_result result = found.vcf;
    if (result.move == NO_CELL && result.fours >= most_fours) {
        solver->was_cut_short |= result.fours != SEARCHED_OUT;
        return (struct vcf_win){NO_CELL, 0};
    }
    if (result.move != NO_CELL && result.fours <= most_fours && !solver->zone)
        return (struct vcf_win){result.move, result.fours};
    return search_and_store(solver, key, most_fours);
}

static struct vcf_win find(struct vcf_solver *solver, int most_fours, bool follows_four)
{
    struct grid *grid = solver->grid;
    int five = threat_find(grid, solver->attacker, THREAT_FIVE);
    if (five != NO_CELL)
        mark_move(solver, five, solver->attacker);
    if (five != NO_CELL || !threat_can_make_four(grid, solver->attacker))
        return (struct vcf_win){five, 0};
    int room = (FIVE_LINE_MAX - 1 - grid->ply) / 2;
    most_fours = most_fours < room ? most_fours : room;
    return solver->is_quick ? try_fours(solver, most_fours, follows_four)
                            : probe_or_search(solver, most_fours);
}

struct vcf_win vcf_solve_quickly(struct vcf_solver *solver, int most_fours)
{
    solver->is_quick = true;
    struct vcf_win win = find(solver, most_fours, false);
    solver->is_quick = false;
    return win;
}

struct vcf_win vcf_solve(struct vcf_solver *solver, int most_fours)
{
    for (int fours = 1;; fours++) {
        bool is_last = fours > SHORTEST_UP_TO || fours >= most_fours;
        solver->was_cut_short = false;
        struct vcf_win win = find(solver, is_last ? most_fours : fours, false);
        if (win.move != NO_CELL || !solver->was_cut_short || is_last)
            return win;
    }
}
