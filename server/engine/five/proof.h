/* Proves wins by threats, with a depth-first proof-number search.
 *
 * A move is a threat if it would be followed by a win by fours, were the defender to pass. The
 * defender then tries every cell that could spoil that win, and every four of its own. All other
 * moves lose to the same fours, so a proof holds against every defence. */
#pragma once

#include "server/engine/five/fours.h"

enum { PROOF_FINISHING_FOURS = 10 }; /* tried at once whenever the attacker is to move */

struct prover {
    struct fours_solver fours;
    int threat_fours; /* the most that a threat may need: 1 for threes and fours */
    bool was_cut_short;
};

/* The attacker is to move. */
enum five_verdict proof_search(struct prover *prover);

/* In a position that is proved: the attacker's quickest move, or the defender's most stubborn.
 * NO_CELL if fours finish it, if the defender has no move that matters, or if the effort is spent.
 */
int proof_best_move(struct prover *prover, int side);
