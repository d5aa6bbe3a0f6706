/* Quick opinions on the positions that an opening may lead to. All chances are black's. */
#pragma once

#include "common/base/random.h"
#include "server/engine/levels/search.h"

enum { OPENING_EVAL_MAX_CANDIDATES = 24 };

struct opening_eval {
    struct search search; /* its own, so that no earlier game sways the answers */
    int level;
    uint64_t nodes; /* for each search, but for those of level 10 against a deadline */
    struct random random;
    const struct limits *limits;
};

struct candidate {
    struct point at;
    double chance;
};

struct candidates {
    int count;
    struct candidate items[OPENING_EVAL_MAX_CANDIDATES];
};

/* Release with search_free(&eval.search). */
struct opening_eval opening_eval_start(int level, struct random random,
                                       const struct limits *limits);

/* The best move and the chance, in one of `shares` shares of the time that is left. */
struct candidate opening_eval_position(struct opening_eval *eval, const struct position *position,
                                       int shares);

/* Up to `most` points that the turn allows, no two the same by symmetry, nearest the stones
 * first. `scatter` is how many steps further away a point may be and still come earlier. */
void opening_eval_list(struct opening_eval *eval, const struct game *game, int most, int scatter,
                       struct candidates *candidates);

/* Judges the position after each candidate, and puts the best for black first. */
void opening_eval_rank(struct opening_eval *eval, const struct game *game,
                       struct candidates *candidates);
