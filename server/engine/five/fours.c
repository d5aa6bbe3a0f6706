#include "server/engine/five/fours.h"

#include "server/engine/five/threat.h"

enum { NO_WIN = -1, SEARCHED_OUT = UINT16_MAX, SHORTEST_UP_TO = 6 };

static const uint64_t KEY_SALT = UINT64_C(0x6a09e667f3bcc908);

static struct fours_win find(struct fours_solver *solver, int most_fours, bool follows_four);

static void mark_threats(const struct fours_solver *solver, int side, enum threat least)
{
    const struct grid *grid = solver->grid;
    for (int word = grid->first_word; solver->zone && word <= grid->last_word; word++)
        solver->zone->words[word] |= threat_word(grid, word, side, least, THREAT_FIVE);
}

static void mark_move(const struct fours_solver *solver, int cell, int side)
{
    if (!solver->zone)
        return;
    cell_set_add(solver->zone, cell);
    if (grid_has_fouls(solver->grid, side))
        grid_is_foul(solver->grid, cell, solver->zone);
    /* In caro a stone beyond the end of a five can spoil it too. */
    if (solver->grid->rules.rule == RULE_CARO && side == solver->attacker)
        grid_mark_lines(solver->grid, cell, solver->zone);
}

static int win_after_block(struct fours_solver *solver, int block, int most_fours)
{
    int defender = solver->attacker ^ 1;
    if (!grid_allows(solver->grid, block, defender))
        return 0;
    effort_spend(solver->effort);
    grid_play(solver->grid, block, defender);
    struct fours_win win = find(solver, most_fours, true);
    if (win.move != NO_CELL)
        mark_threats(solver, defender, THREAT_FOUR);
    grid_undo(solver->grid);
    return win.move != NO_CELL ? win.fours : NO_WIN;
}

/* A four has been played. How many more does the best block cost? */
static int win_after_four(struct fours_solver *solver, int most_fours)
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

static struct fours_win try_four(struct fours_solver *solver, int cell, int most_fours)
{
    struct grid *grid = solver->grid;
    if (!grid_allows(grid, cell, solver->attacker))
        return (struct fours_win){NO_CELL, 0};
    if (grid->threats[cell][solver->attacker] == THREAT_OPEN_FOUR && !solver->zone &&
        !grid_has(grid, solver->attacker ^ 1, THREAT_FIVE))
        return (struct fours_win){cell, 1};
    if (!effort_spend(solver->effort))
        return (struct fours_win){NO_CELL, 0};
    grid_play(grid, cell, solver->attacker);
    int more = win_after_four(solver, most_fours - 1);
    grid_undo(grid);
    if (more == NO_WIN)
        return (struct fours_win){NO_CELL, 0};
    mark_move(solver, cell, solver->attacker);
    return (struct fours_win){cell, more + 1};
}

static void list_blocking_fours(const struct fours_solver *solver, struct cell_list *fours)
{
    struct cell_list blocks;
    threat_list_blocks(solver->grid, solver->attacker ^ 1, THREAT_FIVE, &blocks);
    for (int i = 0; i < blocks.count; i++) {
        if (solver->grid->threats[blocks.cells[i]][solver->attacker] >= THREAT_FOUR)
            cell_list_add(fours, blocks.cells[i]);
    }
}

/* A four that makes nothing else may still catch a foul. */
static bool is_promising(const struct fours_solver *solver, int cell)
{
    enum threat threat = solver->grid->threats[cell][solver->attacker];
    if (threat != THREAT_FOUR)
        return threat == THREAT_FOUR_THREE;
    return !solver->is_choosy || grid_has_fouls(solver->grid, solver->attacker ^ 1) ||
           shape_count(solver->grid->shapes[cell], solver->attacker, SHAPE_THREE) > 1;
}

static void list_promising_fours(const struct fours_solver *solver, bool follows_four,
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

static void list_fours(struct fours_solver *solver, bool follows_four, struct cell_list *fours)
{
    cell_list_clear(fours);
    if (grid_has(solver->grid, solver->attacker ^ 1, THREAT_FIVE))
        list_blocking_fours(solver, fours);
    else if (solver->is_glancing)
        list_promising_fours(solver, follows_four, fours);
    else
        threat_list(solver->grid, solver->attacker, THREAT_FOUR, THREAT_OPEN_FOUR, fours);
    solver->was_cut_short |= fours->overflowed;
}

/* A last four wins only by being open, or by catching a foul. */
static bool can_be_last(const struct fours_solver *solver, int cell)
{
    return solver->grid->threats[cell][solver->attacker] == THREAT_OPEN_FOUR ||
           grid_has_fouls(solver->grid, solver->attacker ^ 1);
}

static struct fours_win try_fours(struct fours_solver *solver, int most_fours, bool follows_four)
{
    struct cell_list fours;
    list_fours(solver, follows_four, &fours);
    struct fours_win win = {NO_CELL, 0};
    for (int i = 0; i < fours.count && win.move == NO_CELL; i++) {
        if (most_fours > 1 || (most_fours == 1 && can_be_last(solver, fours.cells[i])))
            win = try_four(solver, fours.cells[i], most_fours);
        else
            solver->was_cut_short = true;
    }
    return win;
}

static struct fours_win search_and_note(struct fours_solver *solver, uint64_t key, int most_fours)
{
    bool was_cut_short = solver->was_cut_short;
    uint64_t nodes_before = solver->effort->nodes;
    solver->was_cut_short = false;
    struct fours_win win = try_fours(solver, most_fours, false);
    if (!solver->effort->is_spent) {
        int searched = solver->was_cut_short ? most_fours : SEARCHED_OUT;
        struct fours_note note = {(uint16_t)win.move, (uint16_t)(win.move ? win.fours : searched)};
        memo_store(solver->memo, key, memo_worth_of_nodes(solver->effort->nodes - nodes_before),
                   (union note){.fours = note});
    }
    solver->was_cut_short |= was_cut_short;
    return win;
}

static struct fours_win recall_or_search(struct fours_solver *solver, int most_fours)
{
    uint64_t key = grid_key(solver->grid, solver->attacker) ^ KEY_SALT;
    union note found;
    if (!memo_find(solver->memo, key, &found))
        return search_and_note(solver, key, most_fours);
    struct fours_note note = found.fours;
    if (note.move == NO_CELL && note.fours >= most_fours) {
        solver->was_cut_short |= note.fours != SEARCHED_OUT;
        return (struct fours_win){NO_CELL, 0};
    }
    if (note.move != NO_CELL && note.fours <= most_fours && !solver->zone)
        return (struct fours_win){note.move, note.fours};
    return search_and_note(solver, key, most_fours);
}

static struct fours_win find(struct fours_solver *solver, int most_fours, bool follows_four)
{
    struct grid *grid = solver->grid;
    int five = threat_find(grid, solver->attacker, THREAT_FIVE);
    if (five != NO_CELL)
        mark_move(solver, five, solver->attacker);
    if (five != NO_CELL || !threat_can_make_four(grid, solver->attacker))
        return (struct fours_win){five, 0};
    int room = (FIVE_LINE_MAX - 1 - grid->ply) / 2;
    most_fours = most_fours < room ? most_fours : room;
    return solver->is_glancing ? try_fours(solver, most_fours, follows_four)
                               : recall_or_search(solver, most_fours);
}

struct fours_win fours_glance(struct fours_solver *solver, int most_fours)
{
    solver->is_glancing = true;
    struct fours_win win = find(solver, most_fours, false);
    solver->is_glancing = false;
    return win;
}

struct fours_win fours_find(struct fours_solver *solver, int most_fours)
{
    for (int fours = 1;; fours++) {
        bool is_last = fours > SHORTEST_UP_TO || fours >= most_fours;
        solver->was_cut_short = false;
        struct fours_win win = find(solver, is_last ? most_fours : fours, false);
        if (win.move != NO_CELL || !solver->was_cut_short || is_last)
            return win;
    }
}
