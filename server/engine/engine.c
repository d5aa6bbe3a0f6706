#include "server/engine/engine.h"

#include "server/engine/generic/exact.h"
#include "server/engine/levels/level1to3.h"
#include "server/engine/levels/level4.h"
#include "server/engine/levels/level5.h"
#include "server/engine/opening_play.h"

enum {
    SOLVABLE_POINTS = 25, /* full strength first tries to solve a position this small */
    THREAT_SHARES = 3,    /* an analysis gives one such share of its time to finding a forced win */
};

/* A seat that is this far ahead plays on. */
static const double PROMISING_CHANCE = 0.75;

static const double EXACT_CHANCES[] = {[EXACT_LOSS] = 0, [EXACT_DRAW] = 0.5, [EXACT_WIN] = 1};

static bool is_solvable(const struct position *position, int most_points)
{
    return position->board.rules.players == 2 &&
           board_empty_points(&position->board) <= most_points;
}

/* Each move of a game draws other numbers from the same seed. */
static struct random random_for(uint64_t seed, int step)
{
    struct random random = {seed};
    random.state = random_next(&random) ^ (uint64_t)step;
    return random;
}

static void make_legal(const struct position *position, struct point *move)
{
    if (!position_allows(position, *move))
        *move = level1to3_move(position, LEVEL_BLOCKS, &(struct random){0});
}

/* Where the value is a draw or a loss, level 4's move leaves the opponent more room to err. */
static bool analyse_exactly(const struct search *search, const struct position *position,
                            const struct limits *limits, struct analysis *analysis)
{
    if (!is_solvable(position, SOLVABLE_POINTS))
        return false;
    struct limits share = limits_share(limits, 2, limits->max_nodes);
    analysis->move = point_pass();
    level4_move(position, &share, &analysis->move);
    make_legal(position, &analysis->move);
    enum exact_value value =
        exact_solve(position, EXACT_BEST_WAY, search->table_bytes, &share, &analysis->move);
    analysis->chance = EXACT_CHANCES[value];
    return value != EXACT_UNKNOWN;
}

static struct point searched_move(struct search *search, const struct position *position, int level,
                                  uint64_t seed, const struct limits *limits)
{
    struct analysis analysis;
    if (level < LEVEL_FULL || !analyse_exactly(search, position, limits, &analysis))
        search_move(search, position, level, seed, limits, &analysis);
    make_legal(position, &analysis.move);
    return analysis.move;
}

static struct point move_at_level(struct search *search, const struct position *position,
                                  struct skill skill, struct limits *limits)
{
    struct random random = random_for(skill.seed, position->board.stones);
    struct point move;
    if (skill.rung && ladder_move(search, position, skill.rung, &random, limits, &move)) {
        make_legal(position, &move);
        return move;
    }
    if (skill.level >= LEVEL_FIRST_SEARCH)
        return searched_move(search, position, skill.level, random_next(&random), limits);
    if (skill.level == LEVEL_THREATS && level5_move(search, position, limits, &move))
        return move;
    if (skill.level == LEVEL_MINIMAX && level4_move(position, limits, &move))
        return move;
    return level1to3_move(position, skill.level < LEVEL_BLOCKS ? skill.level : LEVEL_BLOCKS,
                          &random);
}

struct point engine_move(struct search *search, const struct position *position, struct skill skill,
                         const struct limits *limits)
{
    bool is_exact = is_solvable(position, skill.exact);
    struct limits share = limits_share(limits, is_exact ? 2 : 1, limits->max_nodes);
    struct point move = move_at_level(search, position, skill, &share);
    if (is_exact) {
        share = limits_share(limits, 1, 0);
        exact_solve(position, EXACT_BEST_WAY, search->table_bytes, &share, &move);
    }
    return move;
}

struct action engine_act(struct search *search, const struct game *game, struct skill skill,
                         const struct limits *limits)
{
    if (opening_play_is_needed(game))
        return opening_play_act(game, skill.level, random_for(skill.seed, game->action_count),
                                limits);
    struct position position;
    position_from_game(&position, game);
    return action_move(engine_move(search, &position, skill, limits));
}

void engine_analyse(struct search *search, const struct position *position,
                    const struct limits *limits, struct analysis *analysis)
{
    struct limits share = limits_share(limits, THREAT_SHARES, limits->max_nodes);
    analysis->line.length = 0;
    if (search_threats(search, position, ATTACK_BY_THREES_AND_FOURS, &share, &analysis->win) ==
        FINDING_WIN) {
        analysis->move = analysis->win.moves[0];
        analysis->chance = 1;
        return;
    }
    analysis->win.length = 0;
    if (!analyse_exactly(search, position, limits, analysis))
        search_judge(search, position, limits, analysis);
    make_legal(position, &analysis->move);
}

bool engine_takes_draw(struct search *search, const struct game *game, int seat,
                       const struct limits *limits)
{
    struct position position;
    position_from_game(&position, game);
    int color = game_color_of(game, seat);
    if (position.board.rules.players > 2)
        position.color = color;

    struct analysis analysis;
    engine_analyse(search, &position, limits, &analysis);
    return (position.color == color ? analysis.chance : 1 - analysis.chance) < PROMISING_CHANCE;
}
