#include "server/engine/five/proof_numbers.h"

#include "common/base/number.h"
#include "server/engine/five/nnue.h"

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

struct proof_numbers proof_guess_attack(int shortfall, int score, bool is_quiet)
{
    int doubt = score < SURE_SCORE ? SURE_SCORE - score : 0;
    int steps = shortfall * STEPS_PER_LOGIT_OF_ATTACK / POLICY_PER_LOGIT +
                doubt * STEPS_PER_LOGIT_OF_DOUBT / SCORE_PER_LOGIT;
    steps -= is_quiet ? STEPS_OF_LOUD_ATTACK : 0;
    return (struct proof_numbers){WORK_TO_REFUTE_ATTACK, work_of(steps)};
}

struct proof_numbers proof_guess_defence(int shortfall)
{
    int steps = STEPS_OF_BEST_DEFENCE - shortfall * STEPS_PER_LOGIT_OF_DEFENCE / POLICY_PER_LOGIT;
    int to_escape = WORK_TO_ESCAPE + WORK_TO_ESCAPE * shortfall / POLICY_PER_LOGIT;
    return (struct proof_numbers){work_of(steps) / STEPS_PER_DOUBLING, (uint32_t)to_escape};
}

/* Lower is better for the side that made the move. */
static int64_t rank_of(struct proof_numbers after)
{
    if (after.to_lose == 0)
        return (int64_t)after.to_win - UINT32_MAX;
    if (after.to_win == 0)
        return (int64_t)UINT32_MAX - after.to_lose;
    return after.to_lose;
}

static struct proof_numbers sum_up(const struct proof_numbers *numbers, int count,
                                   struct proof_numbers best)
{
    if (best.to_lose == 0)
        return proof_won(best.to_win - PROOF_SOLVED + 1);
    if (best.to_win == 0)
        return proof_lost(best.to_lose - PROOF_SOLVED + 1);
    int64_t to_lose = 0;
    for (int i = 0; i < count; i++)
        to_lose += numbers[i].to_win;
    return (struct proof_numbers){best.to_lose,
                                  (uint32_t)number_clamp(to_lose, 1, PROOF_SOLVED - 1)};
}

struct proof_summary proof_summarise(const struct proof_numbers *numbers, int count,
                                     struct proof_numbers thresholds)
{
    if (count == 0)
        return (struct proof_summary){.numbers = proof_lost(MOVES_TO_LOSE_WITHOUT_A_BLOCK),
                                      .best = -1};
    int best = 0;
    int64_t second_rank = PROOF_SOLVED;
    for (int i = 1; i < count; i++) {
        int beaten = i;
        if (rank_of(numbers[i]) < rank_of(numbers[best])) {
            beaten = best;
            best = i;
        }
        if (rank_of(numbers[beaten]) < second_rank)
            second_rank = rank_of(numbers[beaten]);
    }
    struct proof_summary summary = {.numbers = sum_up(numbers, count, numbers[best]), .best = best};
    /* Staying a little past the next best saves much going back and forth. */
    int64_t patience = second_rank + second_rank / PATIENCE_DIVISOR + 1;
    summary.best_thresholds.to_lose = (uint32_t)number_clamp(patience, 0, thresholds.to_win);
    summary.best_thresholds.to_win =
        thresholds.to_lose - summary.numbers.to_lose + numbers[best].to_win;
    return summary;
}
