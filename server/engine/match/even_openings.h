/* Finds even positions for the stones that one player lays first: for the book, and for matches. */
#pragma once

#include <stdio.h>

#include "common/game/game.h"

struct even_openings {
    struct rules rules;
    enum opening opening;
    int count;
    uint64_t nodes; /* for each search of the last round */
    uint64_t seed;
};

/* Prints up to `count`, one a line, the most even first. No two are the same by symmetry. */
bool even_openings_print(const struct even_openings *request, FILE *out, struct problem *problem);
