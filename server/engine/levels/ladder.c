#include "server/engine/levels/ladder.h"

#include "server/engine/five/five.h"
#include "server/engine/levels/glance.h"

enum { PERCENT = 100, OWN_TABLE_BYTES = 2 << 20 };

/* Most steps only shift the mix of two players, so a change in one of them is spread over several
 * steps. After any change here, measure them again with scripts/ladder. */
static const struct rung {
    int level;            /* below LEVEL_FIRST_SEARCH, it moves at a glance instead */
    int better_percent;   /* of its moves are made by the next level */
    struct lapses lapses; /* of a glance */
    uint64_t nodes;       /* if set, it plays five in a row as level 10 does with so few */
} RUNGS[] = {
    [1] = {3, 0, {45, 75, 80, 600}},
    [2] = {3, 0, {33, 62, 73, 530}},
    [3] = {3, 0, {22, 49, 64, 440}},
    [4] = {3, 0, {13, 38, 56, 360}},
    [5] = {3, 0, {7, 29, 50, 300}},
    [6] = {4, 0, {3, 20, 42, 235}},
    [7] = {4, 0, {1, 11, 31, 175}},
    [8] = {4, 0, {0, 5, 20, 120}},
    [9] = {4, 0, {0, 2, 9, 65}},
    [10] = {4, 0, {0, 0, 0, 20}},
    [11] = {5, 20, {0, 0, 0, 20}},
    [12] = {5, 40, {0, 0, 0, 20}},
    [13] = {5, 60, {0, 0, 0, 20}},
    [14] = {5, 80, {0, 0, 0, 20}},
    [15] = {6},
    [16] = {6, 50},
    [17] = {7},
    [18] = {7, 48},
    [19] = {8},
    [20] = {8, 52},
    [21] = {9},
    [22] = {9, .nodes = 5000},
    [23] = {9, .nodes = 14000},
    [24] = {9, .nodes = 42000},
    [25] = {10},
};

int ladder_level(int skill)
{
    return RUNGS[skill].level;
}

/* Level 10 builds on earlier searches, so it is given a table that has seen none. */
static void search_afresh(const struct position *position, uint64_t nodes, uint64_t seed,
                          const struct limits *limits, struct analysis *analysis)
{
    struct search fresh = {.table_bytes = OWN_TABLE_BYTES};
    struct limits share = limits_share(limits, 1, nodes);
    search_move(&fresh, position, LEVEL_FULL, seed, &share, analysis);
    search_free(&fresh);
}

bool ladder_move(struct search *search, const struct position *position, int skill,
                 struct random *random, const struct limits *limits, struct point *move)
{
    const struct rung *rung = &RUNGS[skill];
    if (rung->level == LEVEL_FULL)
        return false;
    int level = rung->level + (random_below(random, PERCENT) < rung->better_percent);
    if (level < LEVEL_FIRST_SEARCH)
        return glance_move(position, rung->lapses, random, move);
    struct analysis analysis;
    if (rung->nodes && five_supports(&position->board.rules))
        search_afresh(position, rung->nodes, random_next(random), limits, &analysis);
    else
        search_move(search, position, level, random_next(random), limits, &analysis);
    *move = analysis.move;
    return true;
}
