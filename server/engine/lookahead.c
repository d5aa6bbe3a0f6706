#include "server/engine/lookahead.h"

#include <stdlib.h>

#include "common/base/number.h"
#include "common/base/random.h"
#include "server/engine/search.h"
#include "server/engine/tally.h"

enum {
    ROOT_WIDTH = 20,
    DUEL_WIDTH = 9,
    CROWD_WIDTH = 4,
    MAX_PLY = 60,
    WHOLE = 100000,     /* a win now; one that comes later is worth a little less */
    BASE_STRENGTH = 60, /* everyone's, so that the first stones don't look decisive */
    OWN_WORTH_TIMES = 2,
};

static const struct {
    uint64_t nodes;
    int error; /* the most that is added to a move's share, at random */
} LEVELS[LEVEL_FULL + 1] = {
    [6] = {6000, 4000}, [7] = {16000, 2500}, [8] = {50000, 1200}, [9] = {150000, 400}};

struct option {
    int spot;
    int64_t worth;
};

/* The best few moves, best first. */
struct options {
    int count;
    bool is_forced;
    struct option items[ROOT_WIDTH];
};

/* By colour: parts of WHOLE. */
struct shares {
    int of[MAX_PLAYERS + 1];
};

struct lookahead {
    struct tally *tally;
    struct budget *budget;
    int players;
    bool was_cut; /* some line ended for want of depth */
};

uint64_t lookahead_nodes(int level)
{
    return LEVELS[level].nodes;
}

static void add_option(struct options *options, struct option option, int width)
{
    if (options->count == width && option.worth <= options->items[width - 1].worth)
        return;
    int place = options->count < width ? options->count++ : width - 1;
    for (; place > 0 && options->items[place - 1].worth < option.worth; place--)
        options->items[place] = options->items[place - 1];
    options->items[place] = option;
}

/* The first player in turn who is about to win is blocked. */
static void list_options(const struct lookahead *look, int color, int width,
                         struct options *options)
{
    const struct tally *tally = look->tally;
    const struct position *position = &tally->position;
    options->count = options->is_forced = true;
    for (int other = color; (other = position_next_color(position, other)) != color;)
        if (tally_count_wins(tally, other, &options->items[0].spot) > 0)
            return;
    options->count = options->is_forced = false;
    for (int i = 0; i < tally->near_count; i++) {
        struct option option = {tally->near[i], tally->nearness[tally->near[i]]};
        if (position->board.colors[option.spot] != NO_STONE)
            continue;
        for (int other = 1; other <= look->players; other++)
            if (!position->out[other])
                option.worth += (int64_t)tally_outlook(tally, option.spot, other)->worth *
                                (other == color ? OWN_WORTH_TIMES : 1);
        add_option(options, option, width);
    }
}

static struct shares shares_of_win(const struct lookahead *look, int winner, int ply)
{
    struct shares shares = {{0}};
    for (int color = 1; color <= look->players; color++)
        shares.of[color] = color == winner ? WHOLE - ply : ply;
    return shares;
}

/* Having the move is worth half as much again. */
static struct shares shares_of_strength(const struct lookahead *look, int mover)
{
    int64_t strengths[MAX_PLAYERS + 1] = {0};
    int64_t total = 1;
    for (int color = 1; color <= look->players; color++) {
        int64_t strength = look->tally->strength[color] * (color == mover ? 3 : 2) / 2;
        strengths[color] = look->tally->position.out[color] ? 0 : strength + BASE_STRENGTH;
        total += strengths[color];
    }
    struct shares shares = {{0}};
    for (int color = 1; color <= look->players; color++)
        shares.of[color] =
            (int)number_clamp(WHOLE * strengths[color] / total, 2 * MAX_PLY, WHOLE - 2 * MAX_PLY);
    return shares;
}

/* The share that the mover has in hand elsewhere, and the one that its opponent will not allow. */
struct bounds {
    int alpha;
    int beta;
};

static struct shares explore(struct lookahead *look, int color, int depth, int ply,
                             struct bounds bounds);

static struct shares shares_after(struct lookahead *look, int spot, int color, int depth, int ply,
                                  struct bounds bounds)
{
    struct bounds turned = {WHOLE - bounds.beta, WHOLE - bounds.alpha};
    tally_place(look->tally, spot, color);
    struct shares shares =
        explore(look, position_next_color(&look->tally->position, color), depth, ply + 1,
                look->players == 2 ? turned : (struct bounds){0, WHOLE});
    tally_take_back(look->tally, spot);
    return shares;
}

static struct shares explore(struct lookahead *look, int color, int depth, int ply,
                             struct bounds bounds)
{
    struct tally *tally = look->tally;
    if (tally->lacking[color][1] > 0)
        return shares_of_win(look, color, ply);
    if (!budget_spend(look->budget, tally->cost) || ply >= MAX_PLY)
        return shares_of_strength(look, color);

    bool is_duel = look->players == 2;
    bool is_threatened = is_duel && tally->lacking[BLACK + WHITE - color][1] > 0;
    if (is_duel && !is_threatened && tally_find_fork(tally, color) != NO_SPOT)
        return shares_of_win(look, color, ply + 2);
    if (depth <= 0 && !is_threatened) {
        look->was_cut = true;
        return shares_of_strength(look, color);
    }

    struct options options;
    list_options(look, color, is_duel ? DUEL_WIDTH : CROWD_WIDTH, &options);
    struct shares best = shares_of_strength(look, color);
    for (int i = 0; i < options.count && bounds.alpha < bounds.beta; i++) {
        struct shares shares = shares_after(look, options.items[i].spot, color,
                                            depth - !options.is_forced, ply, bounds);
        if (i == 0 || shares.of[color] > best.of[color])
            best = shares;
        if (best.of[color] > bounds.alpha)
            bounds.alpha = best.of[color];
    }
    return best;
}

/* The same for a move at every depth. A won or lost game is seen as it is. */
static int with_error(int share, int spot, int level, uint64_t seed)
{
    if (LEVELS[level].error == 0 || share < 2 * MAX_PLY || share > WHOLE - 2 * MAX_PLY)
        return share;
    int error = random_below(&(struct random){seed + (uint64_t)spot}, LEVELS[level].error);
    return (int)number_clamp(share + error, 0, WHOLE - 2 * MAX_PLY);
}

/* Moves the best option to the front. It was searched first, so part of a depth counts too. */
static void deepen(struct lookahead *look, struct options *options, int depth, int level,
                   uint64_t seed, int *best_share)
{
    int color = look->tally->position.color;
    int best = -1;
    for (int i = 0; i < options->count; i++) {
        struct option option = options->items[i];
        struct bounds bounds = {best - LEVELS[level].error, WHOLE};
        int share = shares_after(look, option.spot, color, depth - 1, 0, bounds).of[color];
        if (look->budget->spent)
            return;
        int seeming = with_error(share, option.spot, level, seed);
        if (seeming <= best || share <= bounds.alpha)
            continue;
        best = seeming;
        *best_share = share;
        for (int place = i; place > 0; place--)
            options->items[place] = options->items[place - 1];
        options->items[0] = option;
    }
}

void lookahead_move(const struct position *position, int level, uint64_t seed,
                    struct budget *budget, struct analysis *analysis)
{
    struct lookahead look = {tally_new(position), budget, position->board.rules.players, true};
    struct options options;
    list_options(&look, position->color, ROOT_WIDTH, &options);
    int share = WHOLE / look.players;
    for (int depth = 1; depth < MAX_PLY && look.was_cut && !budget->spent; depth++) {
        look.was_cut = false;
        deepen(&look, &options, depth, level, seed, &share);
        if (options.is_forced || share > WHOLE - 2 * MAX_PLY)
            break;
    }
    analysis->move = options.count > 0 ? tally_point(look.tally, options.items[0].spot)
                                       : rules_center(&position->board.rules);
    analysis->chance = (double)share / WHOLE;
    tally_free(look.tally);
}
