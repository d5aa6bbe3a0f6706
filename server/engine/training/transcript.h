/* A self-play game as one line of text: the rule, the board's side, the winner's colour or 0, and
 * the moves. A move that was searched has the mover's score; the others were random.
 *
 *     freestyle 15 1 h8 i9 g9:112 i7:-96 ...
 */
#pragma once

#include "common/base/problem.h"
#include "common/game/rules.h"

#include <stdio.h>

enum { TRANSCRIPT_MAX_MOVES = 160 }; /* a game still open by then counts as a draw */

struct transcript_move {
    struct point at;
    bool was_searched;
    int score;
};

struct transcript {
    struct rules rules;
    int winner; /* or NO_STONE */
    int length;
    struct transcript_move moves[TRANSCRIPT_MAX_MOVES];
};

void transcript_write(const struct transcript *game, FILE *file);

/* Cuts up the line. */
bool transcript_parse(char *line, struct transcript *game, struct problem *problem);
