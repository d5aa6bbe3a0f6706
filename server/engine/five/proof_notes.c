#include "server/engine/five/proof_notes.h"

#include "common/base/number.h"
#include "server/engine/five/network.h"

/* Work is guessed as a logarithm, in steps of which so many make a doubling. */
enum {
    STEPS_PER_DOUBLING = 16,
    MAX_STEPS = 15 * STEPS_PER_DOUBLING,
    SURE_SCORE = 800,
    STEPS_PER_LOGIT_OF_DOUBT = 12,
    STEPS_PER_LOGIT_OF_ATTACK = 8,
    STEPS_PER_LOGIT_OF_DEFENCE = 10,
    STEPS_OF_LOUD_ATTACK = 8, /* a quiet one that is no threat is dropped at once */
    STEPS_OF_BEST_DEFENCE = 4 * STEPS_PER_DOUBLING,
    WORK_TO_REFUTE_ATTACK = 128,
    WORK_TO_ESCAPE = 16,
    PATIENCE_DIVISOR = 4,
    MOVES_TO_LOSE_WITHOUT_A_BLOCK = 2,
};

static uint32_t work_of(int steps)
{
    uint32_t bounded = (uint32_t)number_clamp(steps, 0, MAX_STEPS);
    return (STEPS_PER_DOUBLING + bounded % STEPS_PER_DOUBLING) << bounded / STEPS_PER_DOUBLING;
}

struct proof_note proof_guess_attack(int shortfall, int score, bool is_quiet)
{
    int doubt = score < SURE_SCORE ? SURE_SCORE - score : 0;
    int steps = shortfall * STEPS_PER_LOGIT_OF_ATTACK / MOVE_SCORE_PER_LOGIT +
                doubt * STEPS_PER_LOGIT_OF_DOUBT / SCORE_PER_LOGIT;
    steps -= is_quiet ? STEPS_OF_LOUD_ATTACK : 0;
    return (struct proof_note){WORK_TO_REFUTE_ATTACK, work_of(steps)};
}

struct proof_note proof_guess_defence(int shortfall)
{
    int steps =
        STEPS_OF_BEST_DEFENCE - shortfall * STEPS_PER_LOGIT_OF_DEFENCE / MOVE_SCORE_PER_LOGIT;
    int to_escape = WORK_TO_ESCAPE + WORK_TO_ESCAPE * shortfall / MOVE_SCORE_PER_LOGIT;
    return (struct proof_note){work_of(steps) / STEPS_PER_DOUBLING, (uint32_t)to_escape};
}

/* Lower is better for the side that made the move. */
static int64_t rank_of(struct proof_note after)
{
    if (after.to_lose == 0)
        return (int64_t)after.to_win - UINT32_MAX;
    if (after.to_win == 0)
        return (int64_t)UINT32_MAX - after.to_lose;
    return after.to_lose;
}

static struct proof_note sum_up(const struct proof_note *notes, int count, struct proof_note best)
{
    if (best.to_lose == 0)
        return proof_won(best.to_win - PROOF_SETTLED + 1);
    if (best.to_win == 0)
        return proof_lost(best.to_lose - PROOF_SETTLED + 1);
    int64_t to_lose = 0;
    for (int i = 0; i < count; i++)
        to_lose += notes[i].to_win;
    return (struct proof_note){best.to_lose, (uint32_t)number_clamp(to_lose, 1, PROOF_SETTLED - 1)};
}

struct proof_outlook proof_survey(const struct proof_note *notes, int count,
                                  struct proof_note limits)
{
    if (count == 0)
        return (struct proof_outlook){.note = proof_lost(MOVES_TO_LOSE_WITHOUT_A_BLOCK),
                                      .best = -1};
    int best = 0;
    int64_t second_rank = PROOF_SETTLED;
    for (int i = 1; i < count; i++) {
        int beaten = i;
        if (rank_of(notes[i]) < rank_of(notes[best])) {
            beaten = best;
            best = i;
        }
        if (rank_of(notes[beaten]) < second_rank)
            second_rank = rank_of(notes[beaten]);
    }
    struct proof_outlook outlook = {.note = sum_up(notes, count, notes[best]), .best = best};
    /* Staying a little past the next best saves much going back and forth. */
    int64_t patience = second_rank + second_rank / PATIENCE_DIVISOR + 1;
    outlook.best_limits.to_lose = (uint32_t)number_clamp(patience, 0, limits.to_win);
    outlook.best_limits.to_win = limits.to_lose - outlook.note.to_lose + notes[best].to_win;
    return outlook;
}
