#include "server/engine/opening_eval.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/game/offers.h"
#include "common/game/referee.h"
#include "server/engine/levels/level1to3.h"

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

struct opening_eval opening_eval_start(int level, struct random random, const struct limits *limits)
{
    return (struct opening_eval){
        {.table_bytes = TABLE_BYTES}, level, (uint64_t)level * NODES_PER_LEVEL, random, limits};
}

/* Candidates that are left when the time is up still need an opinion, so they get a glance. */
static struct limits limits_for(const struct opening_eval *eval, int shares)
{
    if (limits_is_late(eval->limits))
        return limits_start(NODES_OF_A_GLANCE, 0, NULL);
    bool is_timed = eval->level == LEVEL_FULL && eval->limits->deadline_us;
    return limits_share(eval->limits, shares, is_timed ? 0 : eval->nodes);
}

struct candidate opening_eval_position(struct opening_eval *eval, const struct position *position,
                                       int shares)
{
    if (eval->level < LEVEL_BLOCKS) {
        double chance = (random_below(&eval->random, RANDOM_STEPS) + 0.5) / RANDOM_STEPS;
        return (struct candidate){level1to3_move(position, LEVEL_RANDOM, &eval->random), chance};
    }
    struct limits limits = limits_for(eval, shares);
    struct analysis analysis;
    search_judge(&eval->search, position, &limits, &analysis);
    return (struct candidate){analysis.move,
                              position->color == BLACK ? analysis.chance : 1 - analysis.chance};
}

static int remoteness(const struct game *game, struct point at, int color)
{
    int least = COST_PER_STEP * MAX_SIDE;
    for (int i = 0; i < game->action_count; i++) {
        const struct past_action *stone = &game->actions[i];
        int cost = COST_PER_STEP * point_distance(at, stone->at) +
                   (stone->color == color ? 0 : COST_OF_OTHER_COLOR);
        if (past_action_is_move(stone) && cost < least)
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

void opening_eval_list(struct opening_eval *eval, const struct game *game, int most, int scatter,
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
        int luck = random_below(&eval->random, COST_PER_STEP * scatter + COST_OF_OTHER_COLOR);
        sites[count++] = (struct site){at, remoteness(game, at, turn.color) + luck, i};
    }
    qsort(sites, (size_t)count, sizeof *sites, compare_cheapest_first);

    candidates->count = 0;
    for (int i = 0; i < count && candidates->count < most; i++)
        if (is_new(game, candidates, sites[i].at))
            candidates->items[candidates->count++] = (struct candidate){.at = sites[i].at};
    free(sites);
}

void opening_eval_rank(struct opening_eval *eval, const struct game *game,
                       struct candidates *candidates)
{
    for (int i = 0; i < candidates->count; i++) {
        struct candidate candidate = candidates->items[i];
        struct position position;
        position_from_game(&position, game);
        position_play(&position, candidate.at);
        candidate.chance = opening_eval_position(eval, &position, candidates->count - i).chance;

        int place = i;
        for (; place > 0 && candidates->items[place - 1].chance < candidate.chance; place--)
            candidates->items[place] = candidates->items[place - 1];
        candidates->items[place] = candidate;
    }
}
