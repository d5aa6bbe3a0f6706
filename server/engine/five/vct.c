#include "server/engine/five/vct.h"

#include "server/engine/five/proof_numbers.h"
#include "server/engine/five/threat.h"

#include <string.h>

enum { MAX_PLY = FIVE_LINE_MAX - 2 * VCT_MAX_FOURS - 4 };

static const struct proof_numbers OPEN = {1, 1};
static const struct proof_numbers NO_THRESHOLDS = {PROOF_SOLVED, PROOF_SOLVED};

struct children {
    struct cell_list moves;
    struct proof_numbers numbers[CELL_LIST_MAX]; /* after each move */
};

/* Moves that make no open three can still threaten fours, by making new ones possible. */
static void list_quiet_attacks(struct grid *grid, int attacker, struct cell_list *moves)
{
    const struct grid_relevant *relevant = grid_relevant(grid);
    for (int i = 0; i < relevant->count; i++) {
        int cell = relevant->cells[i];
        if (grid->threats[cell][attacker] == THREAT_NONE &&
            shape_count(grid_shapes(grid, cell), attacker, SHAPE_TWO))
            cell_list_add(moves, cell);
    }
}

static struct proof_numbers list_attacks(struct vct_solver *solver, struct cell_list *moves)
{
    struct grid *grid = solver->vcf.grid;
    int attacker = solver->vcf.attacker;
    struct vcf_win win = vcf_solve_quickly(&solver->vcf, VCT_MAX_FOURS);
    if (win.move != NO_CELL)
        return proof_won(2 * (uint32_t)win.fours + 1);
    if (grid->ply >= MAX_PLY) {
        solver->was_cut_short = true;
        return proof_lost(0);
    }
    if (grid_has(grid, attacker ^ 1, THREAT_FIVE)) {
        threat_list_blocks(grid, attacker ^ 1, THREAT_FIVE, moves);
        return OPEN;
    }
    threat_list(grid, attacker, THREAT_THREE, THREAT_OPEN_FOUR, moves);
    solver->was_cut_short |= moves->overflowed;
    if (solver->threats != VCT_THREES)
        list_quiet_attacks(grid, attacker, moves);
    return OPEN;
}

/* False if the attacker threatens nothing. */
static bool find_zone(const struct vct_solver *solver, struct cell_set *zone)
{
    const struct grid *grid = solver->vcf.grid;
    memset(zone->words, 0, (size_t)(cell_word(grid->cell_limit) + 1) * sizeof zone->words[0]);
    struct vcf_solver after_a_pass = solver->vcf;
    after_a_pass.zone = zone;
    int most_fours = solver->threats == VCT_THREES ? 1 : VCT_MAX_FOURS;
    return vcf_solve_quickly(&after_a_pass, most_fours).move != NO_CELL ||
           (solver->threats == VCT_ALL_THREATS &&
            vcf_solve(&after_a_pass, most_fours).move != NO_CELL);
}

static struct proof_numbers list_defences(struct vct_solver *solver, struct cell_list *moves)
{
    struct grid *grid = solver->vcf.grid;
    int attacker = solver->vcf.attacker;
    if (grid_has(grid, attacker ^ 1, THREAT_FIVE))
        return proof_won(0);
    if (grid_has(grid, attacker, THREAT_FIVE)) {
        threat_list_blocks(grid, attacker, THREAT_FIVE, moves);
        return OPEN;
    }
    struct cell_set zone;
    if (!find_zone(solver, &zone))
        return proof_won(0);
    for (int word = 0; word <= cell_word(grid->cell_limit); word++) {
        uint64_t fours = threat_word(grid, word, attacker ^ 1, THREAT_FOUR, THREAT_OPEN_FOUR);
        for (uint64_t bits = zone.words[word] | fours; bits; bits &= bits - 1)
            cell_list_add(moves, cell_lowest(word, bits));
    }
    solver->was_cut_short |= moves->overflowed;
    return moves->overflowed ? proof_won(0) : OPEN;
}

static void guess_children(const struct vct_solver *solver, int side, struct children *children)
{
    struct grid *grid = solver->vcf.grid;
    const struct cell_list *moves = &children->moves;
    int32_t scores[CELL_LIST_MAX];
    int score = nnue_evaluate(solver->nnue, solver->nnue_state, grid, side);
    nnue_score_moves(solver->nnue, solver->nnue_state, grid, side, moves->cells, moves->count,
                     scores);
    nnue_add_nearness(solver->nnue, grid, moves->cells, moves->count, scores);
    if (grid_has(grid, side ^ 1, THREAT_FIVE))
        score = NNUE_MAX_SCORE; /* a forced block is no work, and the network cannot judge it */
    int top = INT32_MIN;
    for (int i = 0; i < moves->count; i++)
        top = scores[i] > top ? scores[i] : top;
    for (int i = 0; i < moves->count; i++) {
        bool is_quiet = grid->threats[moves->cells[i]][side] == THREAT_NONE;
        children->numbers[i] = side == solver->vcf.attacker
                                   ? proof_guess_attack(top - scores[i], score, is_quiet)
                                   : proof_guess_defence(top - scores[i]);
    }
}

/* Apart from the search's keys, and from those of every other kind of threats. */
static uint64_t vct_key(const struct vct_solver *solver, uint64_t key)
{
    return key ^ UINT64_C(0xbb67ae8584caa73b) * (solver->threats + 1U);
}

static void probe_children(const struct vct_solver *solver, int side, struct children *children)
{
    for (int i = 0; i < children->moves.count; i++) {
        uint64_t key = grid_key_after(solver->vcf.grid, children->moves.cells[i], side);
        union tt_data known;
        if (tt_probe(solver->vcf.tt, vct_key(solver, key), &known))
            children->numbers[i] = known.proof;
    }
}

/* Lists the legal moves that matter, unless the position is solved without them. */
static struct proof_numbers expand(struct vct_solver *solver, int side, struct children *children)
{
    struct cell_list *moves = &children->moves;
    cell_list_clear(moves);
    struct proof_numbers numbers =
        side == solver->vcf.attacker ? list_attacks(solver, moves) : list_defences(solver, moves);
    int listed = proof_is_solved(numbers) ? 0 : moves->count;
    moves->count = grid_keep_allowed(solver->vcf.grid, side, moves->cells, listed);
    if (moves->count) {
        guess_children(solver, side, children);
        probe_children(solver, side, children);
    }
    return numbers;
}

static struct proof_numbers visit(struct vct_solver *solver, int side,
                                  struct proof_numbers thresholds);

/* Works on the most promising branch, until the position's work left reaches one of the thresholds.
 */
static struct proof_summary explore(struct vct_solver *solver, int side,
                                    struct proof_numbers thresholds, struct children *children)
{
    for (;;) {
        struct proof_summary summary =
            proof_summarise(children->numbers, children->moves.count, thresholds);
        if (summary.numbers.to_win >= thresholds.to_win ||
            summary.numbers.to_lose >= thresholds.to_lose || solver->vcf.limits->is_reached)
            return summary;
        grid_play(solver->vcf.grid, children->moves.cells[summary.best], side);
        children->numbers[summary.best] = visit(solver, side ^ 1, summary.best_thresholds);
        grid_undo(solver->vcf.grid);
    }
}

static struct proof_numbers visit(struct vct_solver *solver, int side,
                                  struct proof_numbers thresholds)
{
    struct limits *limits = solver->vcf.limits;
    uint64_t nodes_before = limits->nodes;
    limits_spend(limits, 1);
    struct children children;
    struct proof_numbers numbers = expand(solver, side, &children);
    if (!proof_is_solved(numbers))
        numbers = explore(solver, side, thresholds, &children).numbers;
    if (limits->is_reached)
        return OPEN;
    tt_store(solver->vcf.tt, vct_key(solver, grid_key(solver->vcf.grid, side)),
             tt_priority_of_nodes(limits->nodes - nodes_before), (union tt_data){.proof = numbers});
    return numbers;
}

enum five_verdict vct_solve(struct vct_solver *solver)
{
    struct proof_numbers numbers = visit(solver, solver->vcf.attacker, NO_THRESHOLDS);
    if (numbers.to_win == 0)
        return FIVE_WIN;
    return numbers.to_lose == 0 ? FIVE_NONE : FIVE_UNKNOWN;
}

int vct_best_move(struct vct_solver *solver, int side)
{
    struct children children;
    expand(solver, side, &children);
    int best = explore(solver, side, NO_THRESHOLDS, &children).best;
    return best < 0 || solver->vcf.limits->is_reached ? NO_CELL : children.moves.cells[best];
}
