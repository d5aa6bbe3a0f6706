#include "server/engine/five/proof.h"

#include "server/engine/five/proof_notes.h"
#include "server/engine/five/threat.h"

#include <string.h>

enum { MAX_PLY = FIVE_LINE_MAX - 2 * PROOF_FOURS - 4 };

static const struct proof_note OPEN = {1, 1};
static const struct proof_note NO_LIMITS = {PROOF_SETTLED, PROOF_SETTLED};

struct branches {
    struct cell_list moves;
    struct proof_note notes[CELL_LIST_MAX]; /* after each move */
};

/* Brings the pool up to the grid's last move. Most positions are settled without it. */
static const struct network_pool *follow_move(const struct prover *prover)
{
    const struct grid *grid = prover->fours.grid;
    struct network_pool *pool = &prover->pools[grid->ply];
    if (grid->ply > 0)
        prover->network->kernels->follow(prover->network, &grid->moves[grid->ply - 1], pool - 1,
                                         pool);
    return pool;
}

void proof_play(struct prover *prover, int cell, int side)
{
    grid_play(prover->fours.grid, cell, side);
    follow_move(prover);
}

/* Moves that make no open three can still threaten fours, by making new ones possible. */
static void list_quiet_attacks(struct grid *grid, int attacker, struct cell_list *moves)
{
    const struct cell_set *lively = grid_lively(grid);
    for (int word = grid->first_word; word <= grid->last_word; word++) {
        for (uint64_t bits = lively->words[word]; bits; bits &= bits - 1) {
            int cell = cell_lowest(word, bits);
            if (grid->threats[cell][attacker] == THREAT_NONE &&
                shape_count(grid->shapes[cell], attacker, SHAPE_TWO))
                cell_list_add(moves, cell);
        }
    }
}

static struct proof_note list_attacks(struct prover *prover, struct cell_list *moves)
{
    struct grid *grid = prover->fours.grid;
    int attacker = prover->fours.attacker;
    struct fours_win win = fours_glance(&prover->fours, PROOF_FOURS);
    if (win.move != NO_CELL)
        return proof_won(2 * (uint32_t)win.fours + 1);
    if (grid->ply >= MAX_PLY) {
        prover->was_cut_short = true;
        return proof_lost(0);
    }
    if (grid_has(grid, attacker ^ 1, THREAT_FIVE)) {
        threat_list_blocks(grid, attacker ^ 1, THREAT_FIVE, moves);
        return OPEN;
    }
    threat_list(grid, attacker, THREAT_THREE, THREAT_OPEN_FOUR, moves);
    prover->was_cut_short |= moves->overflowed;
    if (prover->reach != PROOF_THREES)
        list_quiet_attacks(grid, attacker, moves);
    return OPEN;
}

/* False if the attacker threatens nothing. */
static bool find_zone(const struct prover *prover, struct cell_set *zone)
{
    const struct grid *grid = prover->fours.grid;
    memset(zone->words, 0, (size_t)(cell_word(grid->cell_limit) + 1) * sizeof zone->words[0]);
    struct fours_solver after_a_pass = prover->fours;
    after_a_pass.zone = zone;
    int most_fours = prover->reach == PROOF_THREES ? 1 : PROOF_FOURS;
    return fours_glance(&after_a_pass, most_fours).move != NO_CELL ||
           (prover->reach == PROOF_ALL_THREATS &&
            fours_find(&after_a_pass, most_fours).move != NO_CELL);
}

static struct proof_note list_defences(struct prover *prover, struct cell_list *moves)
{
    struct grid *grid = prover->fours.grid;
    int attacker = prover->fours.attacker;
    if (grid_has(grid, attacker ^ 1, THREAT_FIVE))
        return proof_won(0);
    if (grid_has(grid, attacker, THREAT_FIVE)) {
        threat_list_blocks(grid, attacker, THREAT_FIVE, moves);
        return OPEN;
    }
    struct cell_set zone;
    if (!find_zone(prover, &zone))
        return proof_won(0);
    for (int word = 0; word <= cell_word(grid->cell_limit); word++) {
        uint64_t fours = threat_word(grid, word, attacker ^ 1, THREAT_FOUR, THREAT_OPEN_FOUR);
        for (uint64_t bits = zone.words[word] | fours; bits; bits &= bits - 1)
            cell_list_add(moves, cell_lowest(word, bits));
    }
    prover->was_cut_short |= moves->overflowed;
    return moves->overflowed ? proof_won(0) : OPEN;
}

static void guess_notes(const struct prover *prover, int side, struct branches *branches)
{
    const struct grid *grid = prover->fours.grid;
    const struct cell_list *moves = &branches->moves;
    struct network_layer hidden;
    int32_t scores[CELL_LIST_MAX];
    int score = network_evaluate(prover->network, follow_move(prover), side, &hidden);
    network_score_moves(prover->network, grid, side, &hidden, moves->cells, moves->count, scores);
    if (grid_has(grid, side ^ 1, THREAT_FIVE))
        score = NETWORK_MAX_SCORE; /* a forced block is no work, and the network cannot judge it */
    int top = INT32_MIN;
    for (int i = 0; i < moves->count; i++)
        top = scores[i] > top ? scores[i] : top;
    for (int i = 0; i < moves->count; i++) {
        bool is_quiet = grid->threats[moves->cells[i]][side] == THREAT_NONE;
        branches->notes[i] = side == prover->fours.attacker
                                 ? proof_guess_attack(top - scores[i], score, is_quiet)
                                 : proof_guess_defence(top - scores[i]);
    }
}

/* Apart from the search's keys, and from those of every other reach. */
static uint64_t proof_key(const struct prover *prover, uint64_t key)
{
    return key ^ UINT64_C(0xbb67ae8584caa73b) * (prover->reach + 1U);
}

static void recall_notes(const struct prover *prover, int side, struct branches *branches)
{
    for (int i = 0; i < branches->moves.count; i++) {
        uint64_t key = grid_key_after(prover->fours.grid, branches->moves.cells[i], side);
        union note known;
        if (memo_find(prover->fours.memo, proof_key(prover, key), &known))
            branches->notes[i] = known.proof;
    }
}

/* Lists the legal moves that matter, unless the position is settled without them. */
static struct proof_note expand(struct prover *prover, int side, struct branches *branches)
{
    struct cell_list *moves = &branches->moves;
    cell_list_clear(moves);
    struct proof_note note =
        side == prover->fours.attacker ? list_attacks(prover, moves) : list_defences(prover, moves);
    int listed = proof_is_settled(note) ? 0 : moves->count;
    moves->count = grid_keep_allowed(prover->fours.grid, side, moves->cells, listed);
    if (moves->count) {
        guess_notes(prover, side, branches);
        recall_notes(prover, side, branches);
    }
    return note;
}

static struct proof_note visit(struct prover *prover, int side, struct proof_note limits);

/* Works on the most promising branch, until the position's work left reaches one of the limits. */
static struct proof_outlook explore(struct prover *prover, int side, struct proof_note limits,
                                    struct branches *branches)
{
    for (;;) {
        struct proof_outlook outlook = proof_survey(branches->notes, branches->moves.count, limits);
        if (outlook.note.to_win >= limits.to_win || outlook.note.to_lose >= limits.to_lose ||
            prover->fours.effort->is_spent)
            return outlook;
        grid_play(prover->fours.grid, branches->moves.cells[outlook.best], side);
        branches->notes[outlook.best] = visit(prover, side ^ 1, outlook.best_limits);
        grid_undo(prover->fours.grid);
    }
}

static struct proof_note visit(struct prover *prover, int side, struct proof_note limits)
{
    struct effort *effort = prover->fours.effort;
    uint64_t nodes_before = effort->nodes;
    effort_spend(effort);
    struct branches branches;
    struct proof_note note = expand(prover, side, &branches);
    if (!proof_is_settled(note))
        note = explore(prover, side, limits, &branches).note;
    if (effort->is_spent)
        return OPEN;
    memo_store(prover->fours.memo, proof_key(prover, grid_key(prover->fours.grid, side)),
               memo_worth_of_nodes(effort->nodes - nodes_before), (union note){.proof = note});
    return note;
}

enum five_verdict proof_search(struct prover *prover)
{
    struct proof_note note = visit(prover, prover->fours.attacker, NO_LIMITS);
    if (note.to_win == 0)
        return FIVE_WIN;
    return note.to_lose == 0 ? FIVE_NONE : FIVE_UNKNOWN;
}

int proof_best_move(struct prover *prover, int side)
{
    struct branches branches;
    expand(prover, side, &branches);
    int best = explore(prover, side, NO_LIMITS, &branches).best;
    return best < 0 || prover->fours.effort->is_spent ? NO_CELL : branches.moves.cells[best];
}
