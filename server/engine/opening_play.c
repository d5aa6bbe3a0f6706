#include "server/engine/opening_play.h"

#include <math.h>

#include "server/engine/opening_book.h"

enum {
    PLIES_BEFORE_OFFERS = 4,
    SCATTER_STEPS = 4, /* even positions often have a stone well away from the others */
    FOURTH_MOVE_SHARES = 4,
    LEVEL_FIRST_VARIED = 5,
    MOST_STEP_MS = 1500,
};

static const double EVEN = 0.5;
static const double TOO_CLOSE_TO_CALL = 0.03;

bool opening_play_is_needed(const struct game *game)
{
    struct turn turn = game_turn(game);
    return turn.kind != ACTION_MOVE || turn.inside || turn.outside ||
           opening_step_ahead(game->step, ACTION_SWAP);
}

static int most_even(const struct candidates *candidates, int count)
{
    int best = 0;
    for (int i = 1; i < count && i < candidates->count; i++)
        if (fabs(candidates->items[i].chance - EVEN) < fabs(candidates->items[best].chance - EVEN))
            best = i;
    return best;
}

/* Any that is as near to even as can be told. */
static int any_even(struct opening_eval *eval, const struct candidates *candidates)
{
    int chosen = most_even(candidates, candidates->count);
    int count = 0;
    for (int i = 0; eval->level >= LEVEL_FIRST_VARIED && i < candidates->count; i++)
        if (fabs(candidates->items[i].chance - EVEN) < TOO_CLOSE_TO_CALL &&
            random_below(&eval->random, ++count) == 0)
            chosen = i;
    return chosen;
}

/* Black's fifth moves, best first; after white's best fourth, if that is still to come. Returns the
 * fourth. */
static struct point rank_fifths(struct opening_eval *eval, const struct game *game,
                                struct candidates *fifths)
{
    struct game ahead;
    game_copy(&ahead, game);
    ahead.step = NULL;
    if (ahead.ply < PLIES_BEFORE_OFFERS) {
        struct position position;
        position_from_game(&position, &ahead);
        struct point fourth = opening_eval_position(eval, &position, FOURTH_MOVE_SHARES).at;
        game_apply(&ahead, &(struct action){ACTION_MOVE, .color = WHITE, .at = fourth});
    }
    opening_eval_list(eval, &ahead, OPENING_EVAL_MAX_CANDIDATES, 0, fifths);
    opening_eval_rank(eval, &ahead, fifths);
    struct point fourth = game_last_point(&ahead);
    game_free(&ahead);
    return fourth;
}

/* White will pick the worst of the offers. */
static struct candidate worst_offer(const struct candidates *fifths, int count)
{
    return fifths->items[(count < fifths->count ? count : fifths->count) - 1];
}

static double chance_with_offers(struct opening_eval *eval, const struct game *game, int count)
{
    struct candidates fifths;
    rank_fifths(eval, game, &fifths);
    return worst_offer(&fifths, count).chance;
}

static double chance_of_black(struct opening_eval *eval, const struct game *game)
{
    int count = opening_offers_ahead(game->step, game->offer_count);
    if (count > 0)
        return chance_with_offers(eval, game, count);
    struct position position;
    position_from_game(&position, game);
    return opening_eval_position(eval, &position, 2).chance;
}

double opening_play_imbalance(struct opening_eval *eval, const struct game *game)
{
    const struct opening_step *declaring = opening_step_ahead(game->step, ACTION_COUNT);
    if (!declaring)
        return fabs(chance_of_black(eval, game) - EVEN);
    struct candidates fifths;
    rank_fifths(eval, game, &fifths);
    return fabs(fifths.items[most_even(&fifths, declaring->count)].chance - EVEN);
}

static struct action choose_color(struct opening_eval *eval, const struct game *game)
{
    const struct opening_step *step = game->step;
    struct action action = {ACTION_SWAP, .choice = step->third_choice};
    double chance = chance_of_black(eval, game);
    if (step->third_choice == CHOICE_EXTEND && fabs(chance - EVEN) < TOO_CLOSE_TO_CALL)
        return action;
    if (step->third_choice == CHOICE_OFFER && chance > EVEN &&
        chance_with_offers(eval, game, step->branch->count) > EVEN)
        return action;
    action.choice = (chance >= EVEN) == (step->actor == BLACK) ? CHOICE_KEEP : CHOICE_SWAP;
    return action;
}

static struct action declare_count(struct opening_eval *eval, const struct game *game)
{
    struct candidates fifths;
    rank_fifths(eval, game, &fifths);
    return (struct action){ACTION_COUNT, .count = most_even(&fifths, game_turn(game).count) + 1};
}

/* They are shuffled, or their order would tell white which to pick. */
static struct action offer(struct opening_eval *eval, const struct game *game)
{
    struct candidates fifths;
    rank_fifths(eval, game, &fifths);
    struct action action = {ACTION_OFFER, .count = game_turn(game).count};
    for (int i = 0; i < action.count && i < fifths.count; i++) {
        int place = eval->level >= LEVEL_FIRST_VARIED ? random_below(&eval->random, i + 1) : i;
        action.offers[i] = action.offers[place];
        action.offers[place] = fifths.items[i].at;
    }
    return action;
}

static struct action pick(struct opening_eval *eval, const struct game *game)
{
    struct candidates offers = {.count = game->offer_count};
    for (int i = 0; i < offers.count; i++)
        offers.items[i].at = game->offers[i];
    opening_eval_rank(eval, game, &offers);
    return (struct action){ACTION_PICK, .at = offers.items[offers.count - 1].at};
}

/* Of several stones placed by one player, the last is the one that evens the position. */
static struct action place(struct opening_eval *eval, const struct game *game)
{
    struct point at;
    if (eval->level >= LEVEL_FIRST_VARIED && opening_book_move(game, &eval->random, &at))
        return action_move(at);

    const struct opening_step *next = opening_next_step(game->step, &(struct action){0});
    bool is_proposal = opening_step_ahead(game->step, ACTION_SWAP);
    bool is_early = is_proposal && next->kind == ACTION_MOVE;

    struct candidates candidates;
    opening_eval_list(eval, game, is_early ? 1 : OPENING_EVAL_MAX_CANDIDATES,
                      is_proposal ? SCATTER_STEPS : 0, &candidates);
    if (candidates.count > 1)
        opening_eval_rank(eval, game, &candidates);
    /* Outside a proposal, only black is ever confined. */
    int best = is_proposal ? any_even(eval, &candidates) : 0;
    return action_move(candidates.items[best].at);
}

struct action opening_play_act(const struct game *game, int level, struct random random,
                               const struct limits *limits)
{
    static struct action (*const ANSWERS[])(struct opening_eval *, const struct game *) = {
        [ACTION_MOVE] = place,  [ACTION_SWAP] = choose_color, [ACTION_COUNT] = declare_count,
        [ACTION_OFFER] = offer, [ACTION_PICK] = pick,
    };
    struct limits own = limits_left_ms(limits) > MOST_STEP_MS
                            ? limits_start(0, MOST_STEP_MS, limits->stop)
                            : *limits;
    struct opening_eval eval = opening_eval_start(level, random, &own);
    struct action action = ANSWERS[game->step->kind](&eval, game);
    search_free(&eval.search);
    return action;
}

void opening_play_judge_offers(const struct game *game, int count, const struct limits *limits,
                               struct ranked_line *line)
{
    struct opening_eval eval = opening_eval_start(LEVEL_FULL, (struct random){0}, limits);
    struct candidates fifths;
    struct point fourth = rank_fifths(&eval, game, &fifths);
    struct candidate fifth = worst_offer(&fifths, count);
    search_free(&eval.search);
    if (game->ply < PLIES_BEFORE_OFFERS)
        *line = (struct ranked_line){1 - fifth.chance, {2, {fourth, fifth.at}}};
    else
        *line = (struct ranked_line){fifth.chance, {1, {fifth.at}}};
}
