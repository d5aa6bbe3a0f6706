/* Seeded randomness that repeats on any machine (SplitMix64). Not for secrets. */
#pragma once

#include <stdint.h>

struct random {
    uint64_t state; /* any value is a good seed */
};

uint64_t random_next(struct random *random);

/* 0 to bound - 1. */
int random_below(struct random *random, int bound);
