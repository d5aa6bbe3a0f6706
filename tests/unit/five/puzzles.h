/* Reads a file of puzzles, in the form that docs/engine.md gives. */
#pragma once

#include "tests/unit/five/boards.h"

#include <stdio.h>

enum { PUZZLE_LINE_BYTES = 8192 };

struct puzzle {
    char line[PUZZLE_LINE_BYTES]; /* which the texts below point into */
    const char *id;
    const char *kind; /* "vcf", "vct" or "none" */
    const char *answer;
    struct board board;
    int color;
};

/* False at the end of the file. Rows that are no puzzle, as the header is, are passed over. */
bool puzzle_read(FILE *file, struct puzzle *puzzle);

/* False if the answer lists every winning first move, and this is not among them. */
bool puzzle_allows_first(const struct puzzle *puzzle, struct point move);
