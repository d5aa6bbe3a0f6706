#include "server/engine/levels/search.h"

#include <string.h>

#include "server/engine/five/five.h"
#include "server/engine/generic/alphabeta.h"
#include "server/engine/generic/threat_search.h"

_Static_assert((int)FIVE_LINE_MAX <= (int)VARIATION_MAX, "a variation holds any of five's lines");

enum { THREAT_SHARES = 4 };

/* As near to certainty as a chance comes without a proof. */
static const double LEAST_DOUBT = 0.001;

static struct five_engine *five_of(struct search *search)
{
    if (!search->five)
        search->five = five_engine_new(search->table_bytes);
    return search->five;
}

static struct five_limits limits_of(const struct limits *limits)
{
    return (struct five_limits){limits->max_nodes, limits_left_ms(limits), .stop = limits->stop};
}

void search_free(struct search *search)
{
    if (search->five)
        five_engine_free(search->five);
    search->five = NULL;
}

static double chance_of(const struct five_choice *choice)
{
    if (choice->score >= FIVE_SCORE_PROVEN || choice->score <= -FIVE_SCORE_PROVEN)
        return choice->score > 0;
    return LEAST_DOUBT + (1 - 2 * LEAST_DOUBT) * choice->chance;
}

static void search_any_game(struct search *search, const struct position *position, int level,
                            uint64_t seed, const struct limits *limits, struct analysis *analysis)
{
    uint64_t nodes = limits->max_nodes ? limits->max_nodes : alphabeta_nodes(level);
    struct limits share =
        limits_share(limits, THREAT_SHARES, (nodes + THREAT_SHARES - 1) / THREAT_SHARES);
    struct variation win;
    if (search_threats(search, position, ATTACK_BY_THREES_AND_FOURS, &share, &win) == FINDING_WIN) {
        analysis->move = win.moves[0];
        analysis->chance = 1;
        return;
    }
    share = limits_share(limits, 1, nodes);
    alphabeta_move(position, level, seed, &share, analysis);
}

void search_move(struct search *search, const struct position *position, int level, uint64_t seed,
                 const struct limits *limits, struct analysis *analysis)
{
    if (!five_supports(&position->board.rules)) {
        search_any_game(search, position, level, seed, limits, analysis);
        return;
    }
    struct five_limits own = limits_of(limits);
    own.level = level;
    own.seed = seed;
    own.helpers = search->helpers;
    struct five_choice choice;
    five_search(five_of(search), &position->board, position->color, &own, &choice);
    analysis->move = choice.move;
    analysis->chance = chance_of(&choice);
}

static enum finding solve_five(struct search *search, const struct position *position,
                               enum attack attack, const struct limits *limits,
                               struct variation *win)
{
    struct five_limits own = limits_of(limits);
    struct five_solution solution;
    five_solve(five_of(search), &position->board, position->color,
               attack == ATTACK_BY_FOURS ? FIVE_FOURS_ONLY : FIVE_THREES_AND_FOURS, &own,
               &solution);
    if (solution.verdict != FIVE_WIN)
        return solution.verdict == FIVE_NONE ? FINDING_NONE : FINDING_UNKNOWN;
    win->length = solution.line.length;
    memcpy(win->moves, solution.line.moves, (size_t)win->length * sizeof *win->moves);
    return FINDING_WIN;
}

enum finding search_threats(struct search *search, const struct position *position,
                            enum attack attack, const struct limits *limits, struct variation *win)
{
    win->length = position_find_win(position, position->color, &win->moves[0]);
    if (win->length > 0)
        return FINDING_WIN;
    if (five_supports(&position->board.rules))
        return solve_five(search, position, attack, limits, win);
    struct limits own = *limits;
    return position->board.rules.players == 2 ? threat_search_solve(position, attack, &own, win)
                                              : FINDING_UNKNOWN;
}
