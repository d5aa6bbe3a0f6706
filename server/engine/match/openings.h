/* The positions that a match's games start from. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/points.h"

/* A zeroed list is empty, and then openings are made up. */
struct openings {
    struct points *items;
    int count;
    uint64_t fingerprint; /* of all its moves */
};

/* Takes one opening a line, written as in any move list. A # starts a comment. */
bool openings_read(struct openings *openings, const struct buffer *content,
                   const struct rules *rules, struct problem *problem);
void openings_free(struct openings *openings);

/* Initialises the game and plays the pair's opening. The list repeats. */
void openings_open(const struct openings *openings, const struct rules *rules, int pair,
                   uint64_t seed, struct game *game);
