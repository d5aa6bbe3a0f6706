/* The players are the vertices of a graph, with an edge for each pair that the rules allow. An edge
 * weighs less the worse that pair is, and the heaviest matching is the pairing. */
#include "server/tournament/swiss.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/tournament/matching.h"

/* Each outweighs all the costs after it, summed over the boards. */
static const int64_t BOARD_WEIGHT = INT64_C(1) << 56;
static const int64_t SCORE_GAP_COST = INT64_C(1) << 33; /* times the gap's square */
static const int64_t SAME_HALF_COST = INT64_C(1) << 25;
static const int64_t SAME_CLAIM_COST = INT64_C(1) << 16;

/* To opening the next game. A negative claim is to going second. */
enum { MILD_CLAIM = 1, STRONG_CLAIM, ABSOLUTE_CLAIM };

enum { MAX_IMBALANCE = 2 };

struct candidate {
    int entrant; /* NO_ENTRANT stands for the bye */
    int half_points;
    int rating;
    int claim;
    bool may_have_bye;
    int half_group; /* how many places down the ideal opponent is */
    bool is_in_top_half;
};

struct field_of_play {
    const struct tournament *tournament;
    int count;
    struct candidate candidates[MAX_ENTRANTS]; /* best first */
};

/* Only games that were played count. */
static int claim_of(const struct tournament *tournament, int entrant)
{
    int imbalance = 0, last = 0, before_last = 0;
    for (int round = 1; round <= tournament->round; round++) {
        const struct slot *slot = tournament_slot(tournament, entrant, round);
        if (!result_was_played(slot->result))
            continue;
        before_last = last;
        last = slot->opens ? 1 : -1;
        imbalance += last;
    }
    if (abs(imbalance) >= MAX_IMBALANCE)
        return imbalance > 0 ? -ABSOLUTE_CLAIM : ABSOLUTE_CLAIM;
    if (last == before_last)
        return -last * ABSOLUTE_CLAIM;
    return imbalance != 0 ? -imbalance * STRONG_CLAIM : -last * MILD_CLAIM;
}

static struct candidate candidate_of(const struct tournament *tournament, int entrant)
{
    struct candidate candidate = {entrant, .rating = tournament->entrants[entrant].who.rating,
                                  .claim = claim_of(tournament, entrant), .may_have_bye = true};
    for (int round = 1; round <= tournament->round; round++) {
        enum result result = tournament_slot(tournament, entrant, round)->result;
        candidate.half_points += result_half_points(result);
        candidate.may_have_bye &= result != RESULT_BYE && result != RESULT_FORFEIT_WIN;
    }
    return candidate;
}

static int compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first, *b = second;
    if (a->half_points != b->half_points)
        return b->half_points - a->half_points;
    return a->rating != b->rating ? b->rating - a->rating : a->entrant - b->entrant;
}

/* Ideally a group's first player meets one who is left over from above, its last is left over if
 * need be, and the rest are halved. */
static void halve_score_groups(struct field_of_play *field)
{
    struct candidate *candidates = field->candidates;
    for (int start = 0, end = 0; start < field->count; start = end) {
        while (end < field->count && candidates[end].half_points == candidates[start].half_points)
            end++;
        int first = start + start % 2;
        int half = (end - first) / 2;
        for (int i = start; i < end; i++) {
            candidates[i].half_group = half;
            candidates[i].is_in_top_half = i < first + half;
        }
    }
}

static void gather(struct field_of_play *field)
{
    const struct tournament *tournament = field->tournament;
    for (int i = 1; i <= tournament->entrant_count; i++)
        if (!tournament->entrants[i].is_withdrawn)
            field->candidates[field->count++] = candidate_of(tournament, i);
    qsort(field->candidates, (size_t)field->count, sizeof *field->candidates, compare_candidates);
    if (field->count % 2) {
        int lowest = field->candidates[field->count - 1].half_points;
        field->candidates[field->count++] = (struct candidate){.half_points = lowest - 1};
    }
    halve_score_groups(field);
}

static bool may_meet(const struct tournament *tournament, const struct candidate *a,
                     const struct candidate *b, bool honours_claims)
{
    if (b->entrant == NO_ENTRANT)
        return a->may_have_bye;
    for (int round = 1; round <= tournament->round; round++)
        if (tournament_slot(tournament, a->entrant, round)->opponent == b->entrant)
            return false;
    return !honours_claims || a->claim != b->claim || abs(a->claim) != ABSOLUTE_CLAIM;
}

/* a stands that many places above b. */
static int64_t cost_of(const struct candidate *a, const struct candidate *b, int places)
{
    int gap = a->half_points - b->half_points;
    int64_t cost = SCORE_GAP_COST * gap * gap;
    if (gap == 0 && a->is_in_top_half == b->is_in_top_half)
        cost += SAME_HALF_COST;
    if (a->claim * b->claim > 0)
        cost += SAME_CLAIM_COST * (abs(a->claim) < abs(b->claim) ? abs(a->claim) : abs(b->claim));
    return cost + abs(places - (gap == 0 ? a->half_group : 1));
}

/* a is the higher, and prevails between equal claims. With none, the boards alternate. */
static struct pair seat_pair(const struct candidate *a, const struct candidate *b, int board)
{
    bool a_opens = a->claim != b->claim ? a->claim > b->claim
                   : a->claim != 0      ? a->claim > 0
                                        : board % 2 == 0;
    return a_opens || b->entrant == NO_ENTRANT ? (struct pair){a->entrant, b->entrant}
                                               : (struct pair){b->entrant, a->entrant};
}

static bool pair_all(const struct field_of_play *field, bool honours_claims,
                     struct pairing *pairing)
{
    const struct candidate *candidates = field->candidates;
    int count = field->count;
    int64_t *weights = memory_alloc((size_t)count * (size_t)count, sizeof *weights);
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++)
            if (may_meet(field->tournament, &candidates[a], &candidates[b], honours_claims))
                weights[a * count + b] = weights[b * count + a] =
                    BOARD_WEIGHT - cost_of(&candidates[a], &candidates[b], b - a);
    int mates[MAX_ENTRANTS];
    matching_find(count, weights, mates);
    free(weights);

    pairing->count = 0;
    for (int a = 0; a < count; a++) {
        if (mates[a] <= a)
            continue;
        struct pair pair = seat_pair(&candidates[a], &candidates[mates[a]], pairing->count);
        pairing->pairs[pairing->count++] = pair;
    }
    return pairing->count == count / 2;
}

bool swiss_pair(const struct tournament *tournament, struct pairing *pairing)
{
    struct field_of_play field = {.tournament = tournament};
    bool is_last_round = tournament->round + 1 == tournament->rounds;
    gather(&field);
    return pair_all(&field, true, pairing) || (is_last_round && pair_all(&field, false, pairing));
}
