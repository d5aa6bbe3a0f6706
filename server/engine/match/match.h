/* A match between two players, each opening played from both sides. */
#pragma once

#include "server/engine/match/standings.h"

struct match {
    struct rules rules;
    struct match_player players[SIDE_COUNT];
    int games; /* even */
    uint64_t seed;
    int64_t grace_ms;
    struct sequential_test test;
    const char *openings_path; /* NULL to make them up */
    const char *save_path;     /* NULL, or where games are kept; those already there count */
    const atomic_bool *stop;
};

/* Progress goes to one stream and the result to the other. False if the match could not be played
 * to its end, or had a forfeit. The players' programs and tables are released. */
bool match_run(struct match *match, FILE *progress, FILE *report, struct problem *problem);
