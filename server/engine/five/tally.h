/* A tally sums up the shapes on an empty point. It is the sum of one number for each of the four
 * lines, so a move that changes a line changes the tally by one addition. It tells three things:
 *
 *     each side's threat
 *     each side's combination: its four shapes in any order, told apart only by their grades
 *     whether the point is relevant, or even sharp
 */
#pragma once

#include "server/engine/five/shape.h"

/* What a stone on a point would make in all directions together, fouls or not. */
enum threat {
    THREAT_NONE,
    THREAT_THREE, /* an open one */
    THREAT_DOUBLE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, /* or two fours */
    THREAT_FIVE,
    THREAT_COUNT,
};

enum {
    COMBINATION_COUNT = 210,        /* the ways to take four of seven grades */
    COMBINATION_SUMS = 4 * 368 + 1, /* the highest grade's code is 368 */

    /* From the lowest bit: two forces of 8 bits, two codes of 16, and the interest. */
    TALLY_FORCE_BITS = 8,
    TALLY_CODE_SHIFT = 16,
    TALLY_CODE_BITS = 16,
    TALLY_INTEREST_SHIFT = 48,
};

struct tally_table {
    uint64_t by_pair[SHAPE_PAIRS];
    uint8_t threats[UINT8_MAX + 1];         /* by force */
    uint8_t combinations[COMBINATION_SUMS]; /* by code */
};

void tally_table_init(struct tally_table *table);

static inline uint8_t tally_threat(const struct tally_table *table, uint64_t tally, int side)
{
    return table->threats[(uint8_t)(tally >> TALLY_FORCE_BITS * side)];
}

/* Whether adding this to a tally could change either side's threat. */
static inline bool tally_moves_threats(uint64_t difference)
{
    return (uint16_t)difference != 0;
}

static inline int tally_combination(const struct tally_table *table, uint64_t tally, int side)
{
    return table->combinations[(uint16_t)(tally >> (TALLY_CODE_SHIFT + TALLY_CODE_BITS * side))];
}

/* Whether either side makes an open two or better: the points that the search considers. */
static inline bool tally_is_relevant(uint64_t tally)
{
    return tally >= UINT64_C(1) << TALLY_INTEREST_SHIFT;
}

/* Whether there is more to the point than a single open two. */
static inline bool tally_is_sharp(uint64_t tally)
{
    return tally >= UINT64_C(2) << TALLY_INTEREST_SHIFT;
}
