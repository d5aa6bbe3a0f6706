#include "server/engine/generic/alphabeta.h"

#include <stdlib.h>

#include "common/base/number.h"
#include "common/base/random.h"
#include "server/engine/generic/window_board.h"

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
} LEVELS[] = {[6] = {6000, 4000},
              [7] = {16000, 2500},
              [8] = {50000, 1200},
              [9] = {150000, 400},
              [10] = {0, 0}};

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

struct alphabeta {
    struct window_board *windows;
    struct limits *limits;
    int players;
    bool was_cut; /* some line ended for want of depth */
};

uint64_t alphabeta_nodes(int level)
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
static void list_options(const struct alphabeta *search, int color, int width,
                         struct options *options)
{
    const struct window_board *windows = search->windows;
    const struct position *position = &windows->position;
    options->count = options->is_forced = true;
    for (int other = color; (other = position_next_color(position, other)) != color;)
        if (window_board_count_wins(windows, other, &options->items[0].spot) > 0)
            return;
    options->count = options->is_forced = false;
    for (int i = 0; i < windows->near_count; i++) {
        struct option option = {windows->near[i], windows->nearness[windows->near[i]]};
        if (position->board.colors[option.spot] != NO_STONE)
            continue;
        for (int other = 1; other <= search->players; other++)
            if (!position->out[other])
                option.worth += (int64_t)window_board_at(windows, option.spot, other)->worth *
                                (other == color ? OWN_WORTH_TIMES : 1);
        add_option(options, option, width);
    }
}

static struct shares shares_of_win(const struct alphabeta *search, int winner, int ply)
{
    struct shares shares = {{0}};
    for (int color = 1; color <= search->players; color++)
        shares.of[color] = color == winner ? WHOLE - ply : ply;
    return shares;
}

/* Having the move is worth half as much again. */
static struct shares shares_of_strength(const struct alphabeta *search, int mover)
{
    int64_t strengths[MAX_PLAYERS + 1] = {0};
    int64_t total = 1;
    for (int color = 1; color <= search->players; color++) {
        int64_t strength = search->windows->strength[color] * (color == mover ? 3 : 2) / 2;
        strengths[color] = search->windows->position.out[color] ? 0 : strength + BASE_STRENGTH;
        total += strengths[color];
    }
    struct shares shares = {{0}};
    for (int color = 1; color <= search->players; color++)
        shares.of[color] =
            (int)number_clamp(WHOLE * strengths[color] / total, 2 * MAX_PLY, WHOLE - 2 * MAX_PLY);
    return shares;
}

/* The share that the mover has in hand elsewhere, and the one that its opponent will not allow. */
struct bounds {
    int alpha;
    int beta;
};

static struct shares explore(struct alphabeta *search, int color, int depth, int ply,
                             struct bounds bounds);

static struct shares shares_after(struct alphabeta *search, int spot, int color, int depth, int ply,
                                  struct bounds bounds)
{
    struct bounds turned = {WHOLE - bounds.beta, WHOLE - bounds.alpha};
    window_board_place(search->windows, spot, color);
    struct shares shares =
        explore(search, position_next_color(&search->windows->position, color), depth, ply + 1,
                search->players == 2 ? turned : (struct bounds){0, WHOLE});
    window_board_take_back(search->windows, spot);
    return shares;
}

static struct shares explore(struct alphabeta *search, int color, int depth, int ply,
                             struct bounds bounds)
{
    struct window_board *windows = search->windows;
    if (windows->lacking[color][1] > 0)
        return shares_of_win(search, color, ply);
    if (!limits_spend(search->limits, windows->cost) || ply >= MAX_PLY)
        return shares_of_strength(search, color);

    bool is_duel = search->players == 2;
    bool is_threatened = is_duel && windows->lacking[BLACK + WHITE - color][1] > 0;
    if (is_duel && !is_threatened && window_board_find_fork(windows, color) != NO_SPOT)
        return shares_of_win(search, color, ply + 2);
    if (depth <= 0 && !is_threatened) {
        search->was_cut = true;
        return shares_of_strength(search, color);
    }

    struct options options;
    list_options(search, color, is_duel ? DUEL_WIDTH : CROWD_WIDTH, &options);
    struct shares best = shares_of_strength(search, color);
    for (int i = 0; i < options.count && bounds.alpha < bounds.beta; i++) {
        struct shares shares = shares_after(search, options.items[i].spot, color,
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
static void deepen(struct alphabeta *search, struct options *options, int depth, int level,
                   uint64_t seed, int *best_share)
{
    int color = search->windows->position.color;
    int best = -1;
    for (int i = 0; i < options->count; i++) {
        struct option option = options->items[i];
        struct bounds bounds = {best - LEVELS[level].error, WHOLE};
        int share = shares_after(search, option.spot, color, depth - 1, 0, bounds).of[color];
        if (search->limits->is_reached)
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

void alphabeta_move(const struct position *position, int level, uint64_t seed,
                    struct limits *limits, struct analysis *analysis)
{
    struct alphabeta search = {window_board_new(position), limits, position->board.rules.players,
                               true};
    struct options options;
    list_options(&search, position->color, ROOT_WIDTH, &options);
    int share = WHOLE / search.players;
    for (int depth = 1; depth < MAX_PLY && search.was_cut && !limits->is_reached; depth++) {
        search.was_cut = false;
        deepen(&search, &options, depth, level, seed, &share);
        if (options.is_forced || share > WHOLE - 2 * MAX_PLY)
            break;
    }
    analysis->move = options.count > 0 ? window_board_point(search.windows, options.items[0].spot)
                                       : rules_center(&position->board.rules);
    analysis->chance = (double)share / WHOLE;
    window_board_free(search.windows);
}
