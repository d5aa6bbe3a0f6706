/* Quick opinions on the positions that an opening may lead to. All chances are black's. */
#pragma once

#include "common/base/random.h"
#include "server/engine/search.h"

enum { ASSESSOR_MAX_CANDIDATES = 24 };

struct assessor {
    struct search search; /* its own, so that no earlier game sways the answers */
    int level;
    struct random random;
    const struct budget *budget;
};

struct candidate {
    struct point at;
    double chance;
};

struct candidates {
    int count;
    struct candidate items[ASSESSOR_MAX_CANDIDATES];
};

/* Release with search_free(&assessor.search). */
struct assessor assessor_start(int level, struct random random, const struct budget *budget);

/* The best move and the chance, in one of `shares` shares of the time that is left. */
struct candidate assessor_judge(struct assessor *assessor, const struct position *position,
                                int shares);

/* Up to `most` points that the turn allows, no two the same by symmetry, nearest the stones
 * first. `scatter` is how many steps further away a point may be and still come earlier. */
void assessor_gather(struct assessor *assessor, const struct game *game, int most, int scatter,
                     struct candidates *candidates);

/* Judges the position after each candidate, and puts the best for black first. */
void assessor_rank(struct assessor *assessor, const struct game *game,
                   struct candidates *candidates);
