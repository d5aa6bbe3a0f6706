/* What a search finds out about a position. */
#pragma once

#include "common/base/number.h"
#include "common/game/action.h"

enum { VARIATION_MAX = 256, LINES_MAX = 8 };

/* Both sides' moves in turn, starting with the side to move. */
struct variation {
    int length;
    struct point moves[VARIATION_MAX];
};

struct analysis {
    struct point move;
    double chance;         /* the expected result for the side to move; 0 and 1 only when proved */
    struct variation win;  /* a forced win down to the winning line, or empty */
    struct variation line; /* the play that is expected, if the search knows it, or empty */
};

struct ranked_line {
    double chance; /* as in an analysis */
    struct variation moves;
};

/* Different first moves, the best first. */
struct lines {
    int depth;
    int count;                            /* at least 1 */
    struct ranked_line items[MAX_OFFERS]; /* LINES_MAX, unless the moves were given */
};

typedef void lines_report(const struct lines *lines, void *context);

/* 0 and 100 only when proved. */
static inline int analysis_percent(double chance)
{
    bool is_proved = chance == 0 || chance == 1;
    return (int)number_clamp((int64_t)(chance * 100 + 0.5), !is_proved, 100 - !is_proved);
}

enum attack { ATTACK_BY_FOURS, ATTACK_BY_THREES_AND_FOURS };

enum finding {
    FINDING_WIN,     /* holds against every defence */
    FINDING_NONE,    /* searched out: no win by such threats */
    FINDING_UNKNOWN, /* a limit came first */
};
