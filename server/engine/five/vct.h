/* Victory by continuous threats (VCT), proved by a depth-first proof-number search.
 *
 * A move is a threat if it would be followed by a win by fours, were the defender to pass. The
 * defender then tries every cell that could spoil that win, and every four of its own. All other
 * moves lose to the same fours, so a proof holds against every defence. The network only decides
 * where to look first. */
#pragma once

#include "server/engine/five/nnue.h"
#include "server/engine/five/vcf.h"

enum { VCT_MAX_FOURS = 8 }; /* the most that a threat may need */

/* Which moves count as threats, besides fours. */
enum vct_threats {
    VCT_THREES,
    VCT_QUICK_THREATS, /* and quiet moves, if a quick solve finds the fours that they threaten */
    VCT_ALL_THREATS,
};

struct vct_solver {
    struct vcf_solver vcf;
    const struct nnue *nnue;
    struct nnue_state *nnue_state;
    enum vct_threats threats;
    bool was_cut_short; /* set when a line or a list was too long, so a win may be missed */
};

/* The attacker is to move. If a limit is reached, a later call carries on from the table. */
enum five_verdict vct_solve(struct vct_solver *solver);

/* In a position that is proved: the attacker's quickest move, or the defender's most stubborn.
 * NO_CELL if fours finish it, if the defender has no move that matters, or if a limit is reached.
 */
int vct_best_move(struct vct_solver *solver, int side);
