/* The arithmetic of proof numbers. A note tells how much work is left to show that the side to
 * move wins, and that it loses. Once one of the two is 0, the other is PROOF_SETTLED plus the
 * length of the line. A defender wins by surviving. */
#pragma once

#include "server/engine/five/memo.h"

enum { PROOF_SETTLED = 1 << 30 };

static inline struct proof_note proof_won(uint32_t length)
{
    return (struct proof_note){0, PROOF_SETTLED + length};
}

static inline struct proof_note proof_lost(uint32_t length)
{
    return (struct proof_note){PROOF_SETTLED + length, 0};
}

static inline bool proof_is_settled(struct proof_note note)
{
    return note.to_win == 0 || note.to_lose == 0;
}

struct proof_outlook {
    struct proof_note note;
    int best; /* the quickest win, else the most promising, else the slowest loss; -1 if none */
    struct proof_note best_limits; /* the work left at which to come back from it */
};

/* Sums up a position from the notes after each of its moves, which are the other side's. */
struct proof_outlook proof_survey(const struct proof_note *notes, int count,
                                  struct proof_note limits);

/* First guesses at the note after a move, from how far its move score falls short of the best,
 * and from the score of the attacker's position. */
struct proof_note proof_guess_attack(int shortfall, int score, bool is_quiet);
struct proof_note proof_guess_defence(int shortfall);
