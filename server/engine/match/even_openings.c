/* Many proposals are drawn at random. Each round judges them more deeply, and keeps half. */
#include "server/engine/match/even_openings.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "server/engine/levels/level1to3.h"
#include "server/engine/opening_play.h"

enum { ROUNDS = 4, PROPOSED_STONES = 3, DRAWS_PER_PLACE = 4 };

struct proposal {
    struct point stones[PROPOSED_STONES];
    uint64_t key; /* the same for its rotations and reflections */
    double imbalance;
};

static void set_up(const struct even_openings *request, const struct proposal *proposal,
                   struct game *game)
{
    struct problem ignored;
    game_init(game, &request->rules, request->opening, NULL);
    for (int i = 0; i < PROPOSED_STONES; i++)
        referee_play(game, action_move(proposal->stones[i]), &ignored);
}

static uint64_t key_of(const struct proposal *proposal, const struct rules *rules)
{
    uint64_t key = 0;
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        uint64_t sum = 0;
        for (int i = 0; i < PROPOSED_STONES; i++) {
            struct point at = proposal->stones[i];
            at = point_at(2 * at.x + 1 - rules->width, 2 * at.y + 1 - rules->height);
            at = point_transform(at, symmetry);
            sum += random_next(&(struct random){(uint64_t)((at.x * 1024 + at.y) * 2 + i % 2)});
        }
        key = sum > key ? sum : key;
    }
    return key;
}

/* False if the opening does not start with a proposal. */
static bool draw(const struct even_openings *request, struct random *random,
                 struct proposal *proposal)
{
    struct game game;
    struct problem ignored;
    game_init(&game, &request->rules, request->opening, NULL);
    while (game.step && game_turn(&game).kind == ACTION_MOVE && game.ply < PROPOSED_STONES) {
        struct action action = opening_play_act(
            &game, LEVEL_RANDOM, (struct random){random_next(random)}, &(struct limits){0});
        proposal->stones[game.ply] = action.at;
        referee_play(&game, action, &ignored);
    }
    bool is_drawn = game.step && game.ply == PROPOSED_STONES;
    proposal->key = key_of(proposal, &request->rules);
    game_free(&game);
    return is_drawn;
}

/* Returns how many different ones it found. */
static int draw_all(const struct even_openings *request, struct proposal *proposals, int places)
{
    struct random random = {request->seed};
    int count = 0;
    for (int tries = 0; count < places && tries < DRAWS_PER_PLACE * places; tries++) {
        if (!draw(request, &random, &proposals[count]))
            break;
        int same = 0;
        while (proposals[same].key != proposals[count].key)
            same++;
        count += same == count;
    }
    return count;
}

static int compare_most_even_first(const void *first, const void *second)
{
    const struct proposal *a = first;
    const struct proposal *b = second;
    if (a->imbalance != b->imbalance)
        return a->imbalance < b->imbalance ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static void rank(const struct even_openings *request, struct proposal *proposals, int count,
                 uint64_t nodes)
{
    struct opening_eval eval =
        opening_eval_start(LEVEL_FULL, (struct random){request->seed}, &(struct limits){0});
    eval.nodes = nodes;
    for (int i = 0; i < count; i++) {
        struct game game;
        set_up(request, &proposals[i], &game);
        proposals[i].imbalance = opening_play_imbalance(&eval, &game);
        game_free(&game);
    }
    search_free(&eval.search);
    qsort(proposals, (size_t)count, sizeof *proposals, compare_most_even_first);
}

bool even_openings_print(const struct even_openings *request, FILE *out, struct problem *problem)
{
    if (!opening_check(request->opening, &request->rules, problem))
        return false;
    int places = request->count << ROUNDS;
    struct proposal *proposals = memory_alloc((size_t)places, sizeof *proposals);
    int count = draw_all(request, proposals, places);
    for (int rounds_left = ROUNDS - 1; rounds_left >= 0; rounds_left--) {
        places /= 2;
        if (count > places || rounds_left == 0)
            rank(request, proposals, count, 1 + (request->nodes >> 2 * rounds_left));
        count = count < places ? count : places;
    }
    for (int i = 0; i < count; i++) {
        for (int stone = 0; stone < PROPOSED_STONES; stone++)
            fputs(point_name(proposals[i].stones[stone]).text, out);
        fputc('\n', out);
    }
    free(proposals);
    return count > 0 || refuse(problem, ERROR_BAD_OPTION,
                               "the %s opening does not start with a proposal of three stones",
                               OPENING_NAMES[request->opening]);
}
