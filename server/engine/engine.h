/* The AI, for any game and at any level. A `struct search` holds what one thread needs for it.
 * Every position and game given here must be open. */
#pragma once

#include "server/engine/levels/ladder.h"

/* How to play. Levels below 10 give the same answer for the same seed, unless cut short. */
struct skill {
    int level;
    int exact; /* perfect once this many points or fewer are empty, between two players */
    uint64_t seed;
    int rung; /* a skill of the ladder, which then sets the level (ladder.h); or 0 */
};

/* In all of these, reaching a limit leaves the best answer so far. Level 10 needs a limit. */

/* A foul only if every empty point is one and passing is not allowed. */
struct point engine_move(struct search *search, const struct position *position, struct skill skill,
                         const struct limits *limits);

/* Answers the game's turn, of whatever kind. */
struct action engine_act(struct search *search, const struct game *game, struct skill skill,
                         const struct limits *limits);

/* At full strength, with the forced win if it finds one. */
void engine_analyse(struct search *search, const struct position *position,
                    const struct limits *limits, struct analysis *analysis);

/* True unless the seat, on turn or not, has a win coming. */
bool engine_takes_draw(struct search *search, const struct game *game, int seat,
                       const struct limits *limits);
