/* five_solve(): runs the solvers from the cheapest up, and plays the win out to get its line. */
#include "server/engine/five/engine.h"
#include "server/engine/five/threat.h"
#include "server/engine/five/vct.h"

enum {
    FIRST_TURN_NODES = 1000,
    QUIET_SHARE = 6,
    QUIET_NODES = 2000000, /* after which there being no win by threes and fours is the answer */
};

/* Once a win by `*fours` fours is in sight, each move must bring it nearer. */
static int attacking_move(struct vct_solver *solver, int *fours)
{
    struct vcf_win win = vcf_solve(&solver->vcf, *fours);
    if (win.move == NO_CELL)
        return vct_best_move(solver, solver->vcf.attacker);
    *fours = win.fours > VCT_MAX_FOURS ? win.fours - 1 : VCT_MAX_FOURS;
    return win.move;
}

/* Any legal move loses. This takes the attacker's best cell if it can, and passes if it must. */
static int hopeless_move(struct grid *grid, int defender)
{
    struct cell_list cells;
    cell_list_clear(&cells);
    threat_list(grid, defender ^ 1, THREAT_THREE, THREAT_FIVE, &cells);
    for (int i = 0; i < cells.count; i++) {
        if (grid_allows(grid, cells.cells[i], defender))
            return cells.cells[i];
    }
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        if (grid_is_empty(grid, cell) && grid_allows(grid, cell, defender))
            return cell;
    }
    return NO_CELL;
}

static int defending_move(struct vct_solver *solver)
{
    struct grid *grid = solver->vcf.grid;
    int attacker = solver->vcf.attacker;
    int cell =
        grid_has(grid, attacker, THREAT_FIVE) ? NO_CELL : vct_best_move(solver, attacker ^ 1);
    if (cell != NO_CELL)
        return cell;
    struct cell_list blocks;
    threat_list_blocks(grid, attacker, THREAT_FIVE, &blocks);
    if (blocks.count && grid_allows(grid, blocks.cells[0], attacker ^ 1))
        return blocks.cells[0];
    return hopeless_move(grid, attacker ^ 1);
}

/* False if a limit is reached before the five. */
static bool play_out(struct vct_solver *solver, int fours, struct five_line *line)
{
    struct grid *grid = solver->vcf.grid;
    int attacker = solver->vcf.attacker;
    while (line->length < FIVE_LINE_MAX - 1) {
        int cell = attacking_move(solver, &fours);
        if (cell == NO_CELL)
            return false;
        line->moves[line->length++] = grid_point(grid, cell);
        if (grid->threats[cell][attacker] == THREAT_FIVE)
            return true;
        grid_play(grid, cell, attacker);
        cell = defending_move(solver);
        line->moves[line->length++] = grid_point(grid, cell);
        if (cell != NO_CELL)
            grid_play(grid, cell, attacker ^ 1);
    }
    return false;
}

/* Searches no more than `nodes` further, within the caller's own limit. */
static enum five_verdict search_for(struct vct_solver *solver, uint64_t nodes, uint64_t node_limit)
{
    struct limits *limits = solver->vcf.limits;
    nodes += limits->nodes;
    limits_set_nodes(limits, node_limit && node_limit < nodes ? node_limit : nodes);
    enum five_verdict verdict = vct_solve(solver);
    limits_set_nodes(limits, node_limit);
    return verdict;
}

/* Threes and fours alone are often searched out long before quiet threats are, and each finds wins
 * that the other is slow to. So they take turns, and only the first decides that there is none. */
static enum five_verdict prove_by_threats(struct vct_solver *solver, uint64_t node_limit)
{
    enum five_verdict by_threes = FIVE_UNKNOWN;
    enum vct_threats wider = VCT_QUICK_THREATS;
    struct limits *limits = solver->vcf.limits;
    for (uint64_t nodes = FIRST_TURN_NODES; !limits->is_reached; nodes += nodes / 2) {
        solver->threats = VCT_THREES;
        if (by_threes == FIVE_UNKNOWN)
            by_threes = search_for(solver, nodes, node_limit);
        if (by_threes == FIVE_WIN || (by_threes == FIVE_NONE && limits->nodes > QUIET_NODES))
            break;
        solver->threats = wider;
        enum five_verdict verdict = search_for(solver, QUIET_SHARE * nodes, node_limit);
        if (verdict == FIVE_WIN || (verdict == FIVE_NONE && wider == VCT_ALL_THREATS))
            return verdict;
        if (verdict == FIVE_NONE) {
            by_threes = FIVE_NONE;
            wider = VCT_ALL_THREATS;
        }
    }
    return by_threes;
}

static enum five_verdict prove_by_fours(struct vct_solver *solver, int *fours)
{
    struct vcf_win win = vcf_solve(&solver->vcf, VCF_ANY_LENGTH);
    *fours = win.move != NO_CELL ? win.fours : VCT_MAX_FOURS;
    if (win.move != NO_CELL)
        return FIVE_WIN;
    return solver->vcf.was_cut_short || solver->vcf.limits->is_reached ? FIVE_UNKNOWN : FIVE_NONE;
}

void five_engine_solve(struct five_engine *engine, struct tt *tt, enum five_threats threats,
                       struct limits *limits, struct five_solution *solution)
{
    struct pvs *pvs = &engine->search;
    struct vct_solver solver = {
        .vcf = {.grid = &pvs->grid, .tt = tt, .limits = limits, .attacker = pvs->root_side},
        .nnue = pvs->nnue,
        .nnue_state = &pvs->nnue_state,
    };
    tt_clear(tt);
    solution->line.length = 0;
    int fours;
    solution->verdict = prove_by_fours(&solver, &fours);
    if (solution->verdict != FIVE_WIN && threats == FIVE_THREES_AND_FOURS)
        solution->verdict = prove_by_threats(&solver, limits->max_nodes);
    if (solution->verdict == FIVE_NONE && solver.was_cut_short)
        solution->verdict = FIVE_UNKNOWN;
    limits_set_nodes(limits, 0);
    if (solution->verdict == FIVE_WIN && !play_out(&solver, fours, &solution->line)) {
        solution->verdict = FIVE_UNKNOWN;
        solution->line.length = 0;
    }
    solution->nodes = limits->nodes;
    while (pvs->grid.ply > 0)
        grid_undo(&pvs->grid);
    tt_clear(tt); /* a later search has a better use for the room */
}

void five_solve(struct five_engine *engine, const struct board *board, int color,
                enum five_threats threats, const struct five_limits *limits,
                struct five_solution *solution)
{
    struct limits own = limits_start(limits->nodes, limits->ms, limits->stop);
    five_engine_load(engine, board, color);
    five_engine_solve(engine, limits->nodes ? &engine->fixed_tt : &engine->tt, threats, &own,
                      solution);
}
