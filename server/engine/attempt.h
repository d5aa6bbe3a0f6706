/* Judges a move in a lesson or a puzzle, and finds the answer to it. */
#pragma once

#include "common/game/exercise.h"
#include "server/engine/levels/search.h"

/* The time to give either of these. It is no setting, as less would spoil the hard puzzles. */
enum { ATTEMPT_MS = 2000 };

/* In an open position between two players. The point is empty, or a pass to be shown the solution.
 * exercise.h says what the line holds for each result. */
enum attempt_result attempt_judge(struct search *search, const struct position *position,
                                  struct exercise_move attempt, const struct limits *limits,
                                  struct variation *line);

/* The number of the move with which that colour let its shortest forced win go, or 0. A diagram's
 * stones are not counted. The game is left rewound. */
int attempt_find_missed(struct search *search, struct game *game, int color,
                        const struct limits *limits);
