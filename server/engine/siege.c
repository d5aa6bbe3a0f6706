#include "server/engine/siege.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/engine/tally.h"

enum { FAILURE_COUNT = 1 << 14, LONGEST_FINISH = 4 };

/* A position in which the attacker, to move, has no win with so many threats. */
struct failure {
    uint64_t key;
    int threats;
    bool was_cut; /* more threats might do */
};

struct siege {
    struct tally *tally;
    int attacker;
    int defender;
    enum attack attack;
    struct budget *budget;
    struct failure *failures;
    bool was_cut;
};

static void prepend(const struct siege *siege, struct variation *line, int spot)
{
    memmove(line->moves + 1, line->moves, (size_t)line->length * sizeof *line->moves);
    line->moves[0] = tally_point(siege->tally, spot);
    line->length++;
}

static bool attack_wins(struct siege *siege, int threats, struct variation *line);

/* Keeps the longest line in *longest. */
static bool wins_despite(struct siege *siege, int spot, int threats, struct variation *longest)
{
    struct variation line;
    tally_place(siege->tally, spot, siege->defender);
    bool wins = attack_wins(siege, threats, &line);
    tally_take_back(siege->tally, spot);
    if (wins && line.length >= longest->length) {
        prepend(siege, &line, spot);
        *longest = line;
    }
    return wins;
}

/* Against a three, any move but these leaves the fork as it is and threatens nothing. */
static bool defence_fails(struct siege *siege, int threats, struct variation *line)
{
    struct tally *tally = siege->tally;
    int spot;
    line->length = 0;
    if (tally_count_wins(tally, siege->attacker, &spot) > 0)
        return wins_despite(siege, spot, threats, line);
    if (siege->attack == ATTACK_BY_FOURS || tally_find_fork(tally, siege->attacker) == NO_SPOT)
        return false;
    for (int i = 0; i < tally->near_count; i++) {
        spot = tally->near[i];
        bool matters = tally_lacks(tally, spot, siege->attacker, 2) ||
                       tally_lacks(tally, spot, siege->defender, 2);
        if (matters && !wins_despite(siege, spot, threats, line))
            return false;
    }
    return true;
}

static bool threat_wins(struct siege *siege, int spot, int threats, struct variation *line)
{
    if (!budget_spend(siege->budget, siege->tally->cost))
        return false;
    tally_place(siege->tally, spot, siege->attacker);
    bool wins = defence_fails(siege, threats - 1, line);
    tally_take_back(siege->tally, spot);
    if (wins)
        prepend(siege, line, spot);
    return wins;
}

/* With k = 3 a single stone can be a three, wherever it stands. */
static bool any_threat_wins(struct siege *siege, int threats, struct variation *line)
{
    const struct tally *tally = siege->tally;
    const struct board *board = &tally->position.board;
    for (int i = 0; i < tally->near_count; i++)
        if (tally_lacks(tally, tally->near[i], siege->attacker, 2) &&
            threat_wins(siege, tally->near[i], threats, line))
            return true;
    if (siege->attack == ATTACK_BY_FOURS)
        return false;
    bool is_anywhere = board->rules.k == MOST_LACKING;
    int count = is_anywhere ? board->rules.width * board->rules.height : tally->near_count;
    for (int i = 0; i < count && !siege->budget->spent; i++) {
        int spot = is_anywhere ? i : tally->near[i];
        bool is_three = is_anywhere ? board->colors[spot] == NO_STONE
                                    : tally_lacks(tally, spot, siege->attacker, 3);
        if (is_three && !tally_lacks(tally, spot, siege->attacker, 2) &&
            threat_wins(siege, spot, threats, line))
            return true;
    }
    return false;
}

static bool attack_wins(struct siege *siege, int threats, struct variation *line)
{
    struct tally *tally = siege->tally;
    int spot;
    line->length = 0;
    if (tally_count_wins(tally, siege->attacker, &spot) > 0) {
        prepend(siege, line, spot);
        return true;
    }
    int dangers = tally_count_wins(tally, siege->defender, &spot);
    if (dangers > 1)
        return false;
    if (dangers == 0 && (spot = tally_find_fork(tally, siege->attacker)) != NO_SPOT)
        return threat_wins(siege, spot, 1, line);
    if (threats <= 0) {
        siege->was_cut = true;
        return false;
    }
    if (dangers == 1)
        return threat_wins(siege, spot, threats, line);

    struct failure *failure = &siege->failures[tally->key % FAILURE_COUNT];
    if (failure->key == tally->key && failure->threats >= threats) {
        siege->was_cut |= failure->was_cut;
        return false;
    }
    bool was_cut_before = siege->was_cut;
    siege->was_cut = false;
    bool wins = any_threat_wins(siege, threats, line);
    if (!wins)
        *failure =
            (struct failure){tally->key, siege->was_cut ? threats : VARIATION_MAX, siege->was_cut};
    siege->was_cut |= was_cut_before;
    return wins;
}

enum finding siege_solve(const struct position *position, enum attack attack, struct budget *budget,
                         struct variation *win)
{
    struct siege siege = {tally_new(position),
                          position->color,
                          BLACK + WHITE - position->color,
                          attack,
                          budget,
                          memory_alloc(FAILURE_COUNT, sizeof(struct failure)),
                          true};
    bool wins = false;
    int most_threats = (VARIATION_MAX - LONGEST_FINISH) / 2;
    for (int threats = 1; threats <= most_threats && !wins && siege.was_cut && !budget->spent;
         threats++) {
        siege.was_cut = false;
        wins = attack_wins(&siege, threats, win);
    }
    tally_free(siege.tally);
    free(siege.failures);
    if (wins)
        return FINDING_WIN;
    win->length = 0;
    return siege.was_cut || budget->spent ? FINDING_UNKNOWN : FINDING_NONE;
}
