/* The positions that a match's games start from. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/points.h"

/* A zeroed book is empty, and makes its openings up. */
struct book {
    struct points *openings;
    int count;
    uint64_t fingerprint; /* of all its moves */
};

/* Takes one opening a line, written as in any move list. A # starts a comment. */
bool book_read(struct book *book, const struct buffer *content, const struct rules *rules,
               struct problem *problem);
void book_free(struct book *book);

/* Initialises the game and plays the pair's opening. When a book runs out it starts again. */
void book_open(const struct book *book, const struct rules *rules, int pair, uint64_t seed,
               struct game *game);
