/* What a search finds out about a position. */
#pragma once

#include "common/game/point.h"

enum { VARIATION_MAX = 256 };

/* Both sides' moves in turn, starting with the side to move. */
struct variation {
    int length;
    struct point moves[VARIATION_MAX];
};

struct analysis {
    struct point move;
    double chance;        /* the expected result for the side to move; 0 and 1 only when proved */
    struct variation win; /* a forced win down to the winning line, or empty */
};

enum attack { ATTACK_BY_FOURS, ATTACK_BY_THREES_AND_FOURS };

enum finding {
    FINDING_WIN,     /* holds against every defence */
    FINDING_NONE,    /* searched out: no win by such threats */
    FINDING_UNKNOWN, /* a limit came first */
};
