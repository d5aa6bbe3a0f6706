/* A pattern is all that the network is told of one line through an empty point: each side's shape
 * there, and its view. Many views make the same shape, but differ in what they can grow into. */
#pragma once

#include "server/engine/five/shape.h"

enum {
    MAX_PATTERNS = 8192,
    HALF_PATTERNS = 176, /* the ways in which a half window can look to the two sides together */
};

struct pattern_table {
    int count;
    /* Their sum is the index into `numbers`. */
    uint16_t before[HALF_WINDOWS];
    uint16_t after[HALF_WINDOWS];
    uint16_t numbers[HALF_PATTERNS * HALF_PATTERNS];
    uint8_t pairs[MAX_PATTERNS]; /* as shape_pair() gives them */
    uint16_t views[MAX_PATTERNS][SIDE_COUNT];
};

void pattern_table_init(struct pattern_table *table, const struct shape_table *shapes);

/* Diagonals cross other lines differently, so they have patterns of their own: the odd ones. */
static inline unsigned pattern_of(const struct pattern_table *table, uint64_t window,
                                  bool is_diagonal)
{
    unsigned index = table->before[shape_spots_before(window)];
    return table->numbers[index + table->after[shape_spots_after(window)]] + (unsigned)is_diagonal;
}

static inline bool pattern_is_diagonal(int pattern)
{
    return pattern % 2;
}

/* A point's patterns, in any order. */
struct patterns {
    uint16_t along[DIRECTION_COUNT];
};
