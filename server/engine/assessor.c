#include "server/engine/assessor.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/game/offers.h"
#include "common/game/referee.h"
#include "server/engine/novice.h"

enum {
    TABLE_BYTES = 1024 * 1024,
    NODES_PER_LEVEL = 600,
    NODES_OF_A_GLANCE = 50,
    RANDOM_STEPS = 1000,
    COST_PER_STEP = 16,
    COST_OF_OTHER_COLOR = 8, /* one's own stones are the better company */
};

struct site {
    struct point at;
    int cost;
    int order;
};

struct assessor assessor_start(int level, struct random random, const struct budget *budget)
{
    return (struct assessor){{.table_bytes = TABLE_BYTES}, level, random, budget};
}

/* Candidates that are left when the time is up still need an opinion, so they get a glance. */
static struct budget budget_for(const struct assessor *assessor, int shares)
{
    if (budget_is_late(assessor->budget))
        return budget_start(NODES_OF_A_GLANCE, 0, NULL);
    bool is_timed = assessor->level == LEVEL_FULL && assessor->budget->deadline_ms;
    return budget_share(assessor->budget, shares,
                        is_timed ? 0 : (uint64_t)assessor->level * NODES_PER_LEVEL);
}

struct candidate assessor_judge(struct assessor *assessor, const struct position *position,
                                int shares)
{
    if (assessor->level < LEVEL_BLOCKS) {
        double chance = (random_below(&assessor->random, RANDOM_STEPS) + 0.5) / RANDOM_STEPS;
        return (struct candidate){novice_move(position, LEVEL_RANDOM, &assessor->random), chance};
    }
    struct budget budget = budget_for(assessor, shares);
    struct analysis analysis;
    search_move(&assessor->search, position, LEVEL_FULL, 0, &budget, &analysis);
    return (struct candidate){analysis.move,
                              position->color == BLACK ? analysis.chance : 1 - analysis.chance};
}

static int remoteness(const struct game *game, struct point at, int color)
{
    int least = COST_PER_STEP * MAX_SIDE;
    for (int i = 0; i < game->action_count; i++) {
        const struct action *stone = &game->actions[i];
        int cost = COST_PER_STEP * point_distance(at, stone->at) +
                   (stone->color == color ? 0 : COST_OF_OTHER_COLOR);
        if (action_is_move(stone) && cost < least)
            least = cost;
    }
    return game->ply > 0 ? least
                         : COST_PER_STEP * point_distance(at, rules_center(&game->board.rules));
}

static int compare_cheapest_first(const void *first, const void *second)
{
    const struct site *a = first;
    const struct site *b = second;
    return a->cost != b->cost ? a->cost - b->cost : a->order - b->order;
}

static bool is_new(const struct game *game, const struct candidates *candidates, struct point at)
{
    for (int i = 0; game->ply > 0 && i < candidates->count; i++)
        if (offers_are_symmetric(game, candidates->items[i].at, at))
            return false;
    return true;
}

void assessor_gather(struct assessor *assessor, const struct game *game, int most, int scatter,
                     struct candidates *candidates)
{
    const struct rules *rules = &game->board.rules;
    struct turn turn = game_turn(game);
    struct site *sites = memory_alloc((size_t)board_empty_points(&game->board), sizeof *sites);
    int count = 0;
    for (int i = 0; i < rules->width * rules->height; i++) {
        struct point at = point_at(i % rules->width, i / rules->width);
        if (board_get(&game->board, at) != NO_STONE || !referee_in_zone(rules, &turn, at))
            continue;
        int luck = random_below(&assessor->random, COST_PER_STEP * scatter + COST_OF_OTHER_COLOR);
        sites[count++] = (struct site){at, remoteness(game, at, turn.color) + luck, i};
    }
    qsort(sites, (size_t)count, sizeof *sites, compare_cheapest_first);

    candidates->count = 0;
    for (int i = 0; i < count && candidates->count < most; i++)
        if (is_new(game, candidates, sites[i].at))
            candidates->items[candidates->count++] = (struct candidate){.at = sites[i].at};
    free(sites);
}

void assessor_rank(struct assessor *assessor, const struct game *game,
                   struct candidates *candidates)
{
    for (int i = 0; i < candidates->count; i++) {
        struct candidate candidate = candidates->items[i];
        struct position position;
        position_from_game(&position, game);
        position_play(&position, candidate.at);
        candidate.chance = assessor_judge(assessor, &position, candidates->count - i).chance;

        int place = i;
        for (; place > 0 && candidates->items[place - 1].chance < candidate.chance; place--)
            candidates->items[place] = candidates->items[place - 1];
        candidates->items[place] = candidate;
    }
}
