#include "server/engine/forced_line.h"

/* A step seldom needs its whole share of the time that is left, as the proof is in the tables. */
enum { STEP_SHARES = 8 };

static bool append(struct variation *line, const struct point *moves, int count)
{
    if (line->length + count > VARIATION_MAX)
        return false;
    for (int i = 0; i < count; i++)
        line->moves[line->length++] = moves[i];
    return true;
}

/* False unless the result is still proved, if the winner is to move. */
static bool analyse_step(struct search *search, const struct position *position, int winner,
                         const struct limits *limits, struct analysis *analysis)
{
    for (int shares = STEP_SHARES; shares > 1; shares /= 2) {
        struct limits share = limits_share(limits, shares, limits->max_nodes);
        engine_analyse(search, position, &share, analysis);
        if (position->color != winner)
            return analysis->chance < 1;
        if (analysis->chance == 1)
            return true;
    }
    return false;
}

static bool follow(struct search *search, struct position *position, struct point move, int winner,
                   const struct limits *limits, struct variation *line)
{
    struct analysis analysis = {.move = move};
    while (append(line, &analysis.move, 1) && !limits_is_late(limits)) {
        position_play(position, analysis.move);
        if (!position_check_open(position, &(struct problem){0}) ||
            !analyse_step(search, position, winner, limits, &analysis))
            return false;
        if (analysis.win.length > 0)
            return append(line, analysis.win.moves, analysis.win.length);
    }
    return false;
}

void forced_line_find(struct search *search, const struct position *position, struct point move,
                      int winner, const struct limits *limits, struct variation *line)
{
    struct position later = *position;
    line->length = 0;
    if (position->board.rules.players != MIN_PLAYERS ||
        !follow(search, &later, move, winner, limits, line))
        line->length = 0;
}
