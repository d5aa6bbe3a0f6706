/* The arithmetic of proof numbers. They tell how much work is left to show that the side to
 * move wins, and that it loses. Once one of the two is 0, the other is PROOF_SOLVED plus the
 * length of the line. A defender wins by surviving. */
#pragma once

#include "server/engine/five/tt.h"

enum { PROOF_SOLVED = 1 << 30 };

static inline struct proof_numbers proof_won(uint32_t length)
{
    return (struct proof_numbers){0, PROOF_SOLVED + length};
}

static inline struct proof_numbers proof_lost(uint32_t length)
{
    return (struct proof_numbers){PROOF_SOLVED + length, 0};
}

static inline bool proof_is_solved(struct proof_numbers numbers)
{
    return numbers.to_win == 0 || numbers.to_lose == 0;
}

struct proof_summary {
    struct proof_numbers numbers;
    int best; /* the quickest win, else the most promising, else the slowest loss; -1 if none */
    struct proof_numbers best_thresholds; /* the work left at which to come back from it */
};

/* Sums up a position from the numbers after each of its moves, which are the other side's. */
struct proof_summary proof_summarise(const struct proof_numbers *numbers, int count,
                                     struct proof_numbers thresholds);

/* First guesses at the numbers after a move, from how far its policy falls short of the best,
 * and from the score of the attacker's position. */
struct proof_numbers proof_guess_attack(int shortfall, int score, bool is_quiet);
struct proof_numbers proof_guess_defence(int shortfall);
