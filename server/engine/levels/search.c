#include "server/engine/levels/search.h"

#include <string.h>

#include "server/engine/five/five.h"
#include "server/engine/generic/alphabeta.h"
#include "server/engine/generic/threat_search.h"

_Static_assert((int)FIVE_LINE_MAX <= (int)VARIATION_MAX, "a variation holds any of five's lines");
_Static_assert((int)FIVE_VARIATIONS_MAX == (int)LINES_MAX, "five ranks as many as any game");

enum { THREAT_SHARES = 4 };

/* As near to certainty as a chance comes without a proof. */
static const double LEAST_DOUBT = 0.001;

static struct five_engine *five_of(struct search *search)
{
    if (!search->five)
        search->five = five_engine_new(search->table_bytes);
    return search->five;
}

static struct five_limits limits_of(const struct search *search, const struct limits *limits)
{
    return (struct five_limits){limits->max_nodes,      limits_left_ms(limits),
                                .stop = limits->stop,   .saves_time = limits->saves_time,
                                .depth = search->depth, .helpers = search->helpers};
}

void search_free(struct search *search)
{
    if (search->five)
        five_engine_free(search->five);
    search->five = NULL;
}

static double chance_of(int score, double chance)
{
    if (score >= FIVE_SCORE_PROVEN || score <= -FIVE_SCORE_PROVEN)
        return score > 0;
    return LEAST_DOUBT + (1 - 2 * LEAST_DOUBT) * chance;
}

static void copy_line(const struct five_line *line, struct variation *variation)
{
    variation->length = line->length;
    memcpy(variation->moves, line->moves, (size_t)line->length * sizeof *line->moves);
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

static void search_five(struct search *search, const struct position *position, int level,
                        uint64_t seed, const struct limits *limits, struct analysis *analysis)
{
    struct five_limits own = limits_of(search, limits);
    own.level = level;
    own.seed = seed;
    struct five_choice choice;
    five_search(five_of(search), &position->board, position->color, &own, &choice);
    analysis->move = choice.move;
    analysis->chance = chance_of(choice.score, choice.chance);
    copy_line(&choice.line, &analysis->line);
}

void search_move(struct search *search, const struct position *position, int level, uint64_t seed,
                 const struct limits *limits, struct analysis *analysis)
{
    if (five_supports(&position->board.rules))
        search_five(search, position, level, seed, limits, analysis);
    else
        search_any_game(search, position, level, seed, limits, analysis);
}

void search_judge(struct search *search, const struct position *position,
                  const struct limits *limits, struct analysis *analysis)
{
    if (five_supports(&position->board.rules))
        search_five(search, position, FIVE_LEVEL_JUDGE, 0, limits, analysis);
    else
        search_any_game(search, position, LEVEL_FULL, 0, limits, analysis);
}

static void copy_lines(const struct five_analysis *analysis, struct lines *lines)
{
    lines->depth = analysis->depth;
    lines->count = analysis->count;
    for (int i = 0; i < analysis->count; i++) {
        const struct five_variation *variation = &analysis->variations[i];
        lines->items[i].chance = chance_of(variation->score, variation->chance);
        copy_line(&variation->line, &lines->items[i].moves);
    }
}

struct listener {
    lines_report *report;
    void *context;
    struct lines *lines;
};

static void pass_on(const struct five_analysis *analysis, void *context)
{
    const struct listener *listener = context;
    copy_lines(analysis, listener->lines);
    listener->report(listener->lines, listener->context);
}

void search_five_lines(struct search *search, const struct position *position, int count,
                       const struct limits *limits, lines_report *report, void *context,
                       struct lines *lines)
{
    struct five_limits own = limits_of(search, limits);
    struct listener listener = {report, context, lines};
    struct five_analysis analysis;
    five_analyse(five_of(search), &position->board, position->color, &own, count,
                 report ? pass_on : NULL, &listener, &analysis);
    copy_lines(&analysis, lines);
}

static enum finding solve_five(struct search *search, const struct position *position,
                               enum attack attack, const struct limits *limits,
                               struct variation *win)
{
    struct five_limits own = limits_of(search, limits);
    struct five_solution solution;
    five_solve(five_of(search), &position->board, position->color,
               attack == ATTACK_BY_FOURS ? FIVE_FOURS_ONLY : FIVE_THREES_AND_FOURS, &own,
               &solution);
    if (solution.verdict != FIVE_WIN)
        return solution.verdict == FIVE_NONE ? FINDING_NONE : FINDING_UNKNOWN;
    copy_line(&solution.line, win);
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
