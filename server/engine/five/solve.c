/* five_solve(): runs the solvers from the cheapest up, and plays the win out to get its line. */
#include "server/engine/five/engine.h"
#include "server/engine/five/proof.h"
#include "server/engine/five/threat.h"

enum { QUIET_THREAT_FOURS = 5 };

static int attacking_move(struct prover *prover)
{
    int most_fours = prover->threat_fours ? PROOF_FINISHING_FOURS : FOURS_ANY_NUMBER;
    int cell = fours_find_short(&prover->fours, most_fours).move;
    if (cell == NO_CELL && prover->threat_fours)
        cell = proof_best_move(prover, prover->fours.attacker);
    return cell;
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

static int defending_move(struct prover *prover)
{
    struct grid *grid = prover->fours.grid;
    int attacker = prover->fours.attacker;
    int cell =
        grid_has(grid, attacker, THREAT_FIVE) ? NO_CELL : proof_best_move(prover, attacker ^ 1);
    if (cell != NO_CELL)
        return cell;
    struct cell_list blocks;
    threat_list_blocks(grid, attacker, THREAT_FIVE, &blocks);
    if (blocks.count && grid_allows(grid, blocks.cells[0], attacker ^ 1))
        return blocks.cells[0];
    return hopeless_move(grid, attacker ^ 1);
}

/* False if the effort is spent before the five. */
static bool play_out(struct prover *prover, struct five_line *line)
{
    struct grid *grid = prover->fours.grid;
    int attacker = prover->fours.attacker;
    while (line->length < FIVE_LINE_MAX - 1) {
        int cell = attacking_move(prover);
        if (cell == NO_CELL)
            return false;
        line->moves[line->length++] = grid_point(grid, cell);
        if (grid->threats[cell][attacker] == THREAT_FIVE)
            return true;
        grid_play(grid, cell, attacker);
        cell = defending_move(prover);
        line->moves[line->length++] = grid_point(grid, cell);
        if (cell != NO_CELL)
            grid_play(grid, cell, attacker ^ 1);
    }
    return false;
}

static enum five_verdict prove(struct prover *prover, enum five_threats threats)
{
    if (fours_find_short(&prover->fours, FOURS_ANY_NUMBER).move != NO_CELL)
        return FIVE_WIN;
    if (threats == FIVE_FOURS_ONLY)
        return prover->fours.was_cut_short || prover->fours.effort->is_spent ? FIVE_UNKNOWN
                                                                             : FIVE_NONE;
    prover->threat_fours = QUIET_THREAT_FOURS;
    return proof_search(prover);
}

void five_solve(struct five_engine *engine, const struct board *board, int color,
                enum five_threats threats, const struct five_limits *limits,
                struct five_solution *solution)
{
    struct effort effort;
    effort_start(&effort, limits);
    struct memo *memo = limits->nodes ? &engine->fixed_memo : &engine->memo;
    memo_forget(memo);
    grid_load(&engine->search.grid, board);
    struct prover prover = {.fours = {&engine->search.grid, memo, &effort, color - BLACK}};

    solution->line.length = 0;
    solution->verdict = prove(&prover, threats);
    effort_limit_nodes(&effort, 0);
    if (solution->verdict == FIVE_WIN && !play_out(&prover, &solution->line)) {
        solution->verdict = FIVE_UNKNOWN;
        solution->line.length = 0;
    }
    solution->nodes = effort.nodes;
}
