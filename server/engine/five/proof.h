/* Proves wins by threats, with a depth-first proof-number search.
 *
 * A move is a threat if it would be followed by a win by fours, were the defender to pass. The
 * defender then tries every cell that could spoil that win, and every four of its own. All other
 * moves lose to the same fours, so a proof holds against every defence. The network only decides
 * where to look first. */
#pragma once

#include "server/engine/five/fours.h"
#include "server/engine/five/network.h"

enum { PROOF_FOURS = 8 }; /* the most that a threat may need */

/* Which moves count as threats, besides fours. */
enum proof_reach {
    PROOF_THREES,
    PROOF_PLAIN_THREATS, /* and quiet moves, if a glance finds the fours that they threaten */
    PROOF_ALL_THREATS,
};

struct prover {
    struct fours_solver fours;
    const struct network *network;
    struct network_pool
        *pools; /* by ply, with room for FIVE_LINE_MAX; the caller fills the first */
    enum proof_reach reach;
    bool was_cut_short; /* set when a line or a list was too long, so a win may be missed */
};

/* Plays a move on the prover's grid. */
void proof_play(struct prover *prover, int cell, int side);

/* The attacker is to move. If the effort is spent, a later call carries on from the memo. */
enum five_verdict proof_search(struct prover *prover);

/* In a position that is proved: the attacker's quickest move, or the defender's most stubborn.
 * NO_CELL if fours finish it, if the defender has no move that matters, or if the effort is spent.
 */
int proof_best_move(struct prover *prover, int side);
