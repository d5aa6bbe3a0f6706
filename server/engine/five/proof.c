#include "server/engine/five/proof.h"

#include "server/engine/five/threat.h"

#include <string.h>

/* A note tells how much work is left to show that the side to move wins, and that it loses. Once
 * one of the two is 0, the other is SETTLED plus the length of the line. A defender wins by
 * surviving. */
enum { SETTLED = 1 << 30 };

enum {
    MAX_PLY = FIVE_LINE_MAX - 2 * PROOF_FINISHING_FOURS - 4,
    WORK_OF_FOUR = 2,
    WORK_OF_THREE = 3,
    WORK_OF_QUIET_THREAT = 6,
};

struct branches {
    struct cell_list moves;
    struct proof_note notes[CELL_LIST_MAX]; /* after each move, so for the other side */
};

static struct proof_note won(uint32_t length)
{
    return (struct proof_note){0, SETTLED + length};
}

static struct proof_note lost(uint32_t length)
{
    return (struct proof_note){SETTLED + length, 0};
}

static bool is_settled(struct proof_note note)
{
    return note.to_win == 0 || note.to_lose == 0;
}

static const struct proof_note OPEN = {1, 1};

static uint64_t salted(const struct prover *prover, uint64_t key)
{
    return key ^ UINT64_C(0xbb67ae8584caa73b) * (uint64_t)prover->threat_fours;
}

/* Moves that make no three can still threaten fours, by making new fours possible. */
static void list_quiet_attacks(const struct grid *grid, int attacker, struct cell_list *moves)
{
    for (int word = grid->first_word; word <= grid->last_word; word++) {
        for (uint64_t bits = grid->words[word].lively; bits; bits &= bits - 1) {
            int cell = cell_lowest(word, bits);
            if (grid->threats[cell][attacker] == THREAT_NONE &&
                shape_count(grid->shapes[cell], attacker, SHAPE_THREE))
                cell_list_add(moves, cell);
        }
    }
}

static struct proof_note list_attacks(struct prover *prover, struct cell_list *moves)
{
    struct grid *grid = prover->fours.grid;
    int attacker = prover->fours.attacker;
    struct fours_win win = fours_find_short(&prover->fours, PROOF_FINISHING_FOURS);
    if (win.move != NO_CELL)
        return won(2 * (uint32_t)win.fours + 1);
    if (grid->ply >= MAX_PLY) {
        prover->was_cut_short = true;
        return lost(0);
    }
    if (grid_has(grid, attacker ^ 1, THREAT_FIVE)) {
        threat_list_blocks(grid, attacker ^ 1, THREAT_FIVE, moves);
        return OPEN;
    }
    threat_list(grid, attacker, THREAT_THREE, THREAT_OPEN_FOUR, moves);
    if (prover->threat_fours > 1)
        list_quiet_attacks(grid, attacker, moves);
    prover->was_cut_short |= moves->overflowed;
    return OPEN;
}

static struct proof_note list_defences(struct prover *prover, struct cell_list *moves)
{
    struct grid *grid = prover->fours.grid;
    int attacker = prover->fours.attacker;
    if (grid_has(grid, attacker ^ 1, THREAT_FIVE))
        return won(0);
    if (grid_has(grid, attacker, THREAT_FIVE)) {
        threat_list_blocks(grid, attacker, THREAT_FIVE, moves);
        return OPEN;
    }
    struct cell_set zone;
    int words = cell_word(grid->cell_limit) + 1;
    memset(zone.words, 0, (size_t)words * sizeof zone.words[0]);
    struct fours_solver after_a_pass = prover->fours;
    after_a_pass.zone = &zone;
    if (fours_find_short(&after_a_pass, prover->threat_fours).move == NO_CELL)
        return won(0);

    for (int word = 0; word < words; word++) {
        uint64_t bits = zone.words[word];
        bits |= threat_word(grid, word, attacker ^ 1, THREAT_FOUR, THREAT_OPEN_FOUR);
        for (; bits; bits &= bits - 1)
            cell_list_add(moves, cell_lowest(word, bits));
    }
    prover->was_cut_short |= moves->overflowed;
    return moves->overflowed ? won(0) : OPEN;
}

static struct proof_note guess_after(const struct prover *prover, int cell, int side)
{
    enum threat threat = prover->fours.grid->threats[cell][side];
    if (side != prover->fours.attacker)
        return OPEN;
    if (threat == THREAT_NONE)
        return (struct proof_note){1, WORK_OF_QUIET_THREAT};
    return (struct proof_note){1, threat == THREAT_THREE ? WORK_OF_THREE : WORK_OF_FOUR};
}

/* Lists the legal moves that matter, unless the position is settled without them. */
static struct proof_note expand(struct prover *prover, int side, struct branches *branches)
{
    struct grid *grid = prover->fours.grid;
    struct cell_list *moves = &branches->moves;
    cell_list_clear(moves);
    struct proof_note note =
        side == prover->fours.attacker ? list_attacks(prover, moves) : list_defences(prover, moves);
    int listed = is_settled(note) ? 0 : moves->count;
    moves->count = 0;
    for (int i = 0; i < listed; i++) {
        int cell = moves->cells[i];
        if (!grid_allows(grid, cell, side))
            continue;
        uint64_t key = salted(prover, grid_key_after(grid, cell, side));
        const union note *known = memo_find(prover->fours.memo, key);
        branches->notes[moves->count] = known ? known->proof : guess_after(prover, cell, side);
        moves->cells[moves->count++] = (uint16_t)cell;
    }
    return note;
}

/* What the branches add up to, the most promising of them, and the work left in the next best. */
struct outlook {
    struct proof_note note;
    int best;
    uint32_t second_to_win;
};

static struct outlook survey(const struct branches *branches)
{
    struct outlook outlook = {lost(2), -1, SETTLED};
    uint32_t least = UINT32_MAX;
    uint64_t sum = 0;
    for (int i = 0; i < branches->moves.count; i++) {
        struct proof_note note = branches->notes[i];
        sum += note.to_win;
        /* Among wins the shortest ranks first, and among losses the longest. */
        uint32_t rank = note.to_lose == 0  ? note.to_win - SETTLED
                        : note.to_win == 0 ? UINT32_MAX - 1 - (note.to_lose - SETTLED)
                                           : note.to_lose + FIVE_LINE_MAX;
        uint32_t loser = rank < least ? least : rank;
        if (loser > FIVE_LINE_MAX && loser - FIVE_LINE_MAX < outlook.second_to_win)
            outlook.second_to_win = loser - FIVE_LINE_MAX;
        if (rank < least) {
            least = rank;
            outlook.best = i;
        }
    }
    if (outlook.best < 0)
        return outlook;
    struct proof_note best = branches->notes[outlook.best];
    if (is_settled(best))
        outlook.note =
            best.to_lose == 0 ? won(best.to_win - SETTLED + 1) : lost(best.to_lose - SETTLED + 1);
    else
        outlook.note =
            (struct proof_note){best.to_lose, sum < SETTLED ? (uint32_t)sum : SETTLED - 1};
    return outlook;
}

static struct proof_note visit(struct prover *prover, int side, struct proof_note limits);

/* Works on the most promising branch, until the position's work left reaches one of the limits. */
static struct outlook explore(struct prover *prover, int side, struct proof_note limits,
                              struct branches *branches)
{
    for (;;) {
        struct outlook outlook = survey(branches);
        if (outlook.note.to_win >= limits.to_win || outlook.note.to_lose >= limits.to_lose ||
            prover->fours.effort->is_spent)
            return outlook;
        struct proof_note *note = &branches->notes[outlook.best];
        /* Staying a little past the next best saves much going back and forth. */
        uint32_t patience = outlook.second_to_win + outlook.second_to_win / 2 + 1;
        struct proof_note branch_limits = {
            .to_win = limits.to_lose - outlook.note.to_lose + note->to_win,
            .to_lose = patience < limits.to_win ? patience : limits.to_win,
        };
        grid_play(prover->fours.grid, branches->moves.cells[outlook.best], side);
        *note = visit(prover, side ^ 1, branch_limits);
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
    if (!is_settled(note))
        note = explore(prover, side, limits, &branches).note;
    if (effort->is_spent)
        return OPEN;
    memo_store(prover->fours.memo, salted(prover, grid_key(prover->fours.grid, side)),
               memo_worth_of_nodes(effort->nodes - nodes_before), (union note){.proof = note});
    return note;
}

static const struct proof_note NO_LIMITS = {SETTLED, SETTLED};

enum five_verdict proof_search(struct prover *prover)
{
    prover->was_cut_short = false;
    struct proof_note note = visit(prover, prover->fours.attacker, NO_LIMITS);
    if (note.to_win == 0)
        return FIVE_WIN;
    return note.to_lose == 0 && !prover->was_cut_short ? FIVE_NONE : FIVE_UNKNOWN;
}

int proof_best_move(struct prover *prover, int side)
{
    struct branches branches;
    expand(prover, side, &branches);
    int best = explore(prover, side, NO_LIMITS, &branches).best;
    return best < 0 || prover->fours.effort->is_spent ? NO_CELL : branches.moves.cells[best];
}
