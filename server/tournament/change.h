/* What can happen to a tournament. As in a lobby, a change holds the result and not the wish. */
#pragma once

#include "server/tournament/tournament.h"

enum tournament_change_kind {
    TOURNAMENT_UNCHANGED,
    TOURNAMENT_ENTERED,
    TOURNAMENT_WITHDREW,
    TOURNAMENT_REMOVED,
    TOURNAMENT_RETURNED,
    TOURNAMENT_PAIRED,
    TOURNAMENT_SCORED,
    TOURNAMENT_CORRECTED,
    TOURNAMENT_CUT_SHORT,
    TOURNAMENT_CHANGE_COUNT
};

struct score {
    int round;
    enum result own;
    enum result other;
    int64_t game_id;
};

struct tournament_change {
    enum tournament_change_kind kind;
    int64_t unix_seconds;
    int entrant; /* WITHDREW, REMOVED, RETURNED, SCORED, CORRECTED */
    union {
        struct occupant who;    /* ENTERED */
        struct pairing pairing; /* PAIRED */
        struct score score;     /* SCORED, CORRECTED */
    };
};
