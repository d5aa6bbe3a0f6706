/* What a stone on an empty point would make along one line, looked up from the five points on
 * either side of it. Only here do the rules for winning differ. */
#pragma once

#include "common/game/rules.h"

#include <stdint.h>

/* Sides count from 0 inside the engine, so that `side ^ 1` is the opponent. */
enum { SIDE_BLACK, SIDE_WHITE, SIDE_COUNT };

/* Each shape is named by the best that one more stone makes of it. A wide one has more ways. */
enum shape {
    SHAPE_DEAD,
    SHAPE_OVERLINE, /* only where it does not win */
    SHAPE_ONE,
    SHAPE_OPEN_ONE,
    SHAPE_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_WIDE_OPEN_TWO,
    SHAPE_WIDEST_OPEN_TWO,
    SHAPE_THREE,
    SHAPE_WIDE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_WIDE_OPEN_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,   /* no one stone stops it */
    SHAPE_DOUBLE_FOUR, /* two fours on one line, for black in Renju */
    SHAPE_FIVE,
    SHAPE_COUNT,
};

/* A window is 11 points of a line, two bits each, lowest first. The middle one is ignored. */
enum spot { SPOT_EMPTY, SPOT_BLACK, SPOT_WHITE, SPOT_WALL };

enum {
    SHAPE_BITS = 4,
    SHAPE_PAIRS = SHAPE_COUNT * SHAPE_COUNT,
    SHAPE_REACH = 5,
    SPOT_BITS = 2,
    HALF_WINDOWS = 1 << (SHAPE_REACH * SPOT_BITS),
    HALF_KINDS = 96, /* of half windows, once all that lies behind a block is dropped */
    AFTER_SHIFT = (SHAPE_REACH + 1) * SPOT_BITS,

    VIEW_REACH = 4,
    HALF_VIEWS = (2 << VIEW_REACH) - 1,
    VIEW_COUNT = HALF_VIEWS * (HALF_VIEWS + 1) / 2,
};

struct shape_table {
    enum rule rule;
    /* Their sum is black's index into the tables below, and white's in the upper 16 bits. */
    uint32_t before[HALF_WINDOWS];
    uint32_t after[HALF_WINDOWS];
    uint8_t shapes[SIDE_COUNT][HALF_KINDS * HALF_KINDS];
    uint16_t stoppers[SIDE_COUNT][HALF_KINDS * HALF_KINDS];
};

void shape_table_init(struct shape_table *table, enum rule rule);

/* Turns a half window end to end. */
int shape_reverse_spots(int spots);

/* A number for where the side's stones lie, and its first blocks, within VIEW_REACH of the middle.
 * It is the same from either end of the window, and under every rule. */
uint16_t shape_view(const struct shape_table *table, uint64_t window, int side);

static inline uint64_t shape_spots_before(uint64_t window)
{
    return window % HALF_WINDOWS;
}

static inline uint64_t shape_spots_after(uint64_t window)
{
    return (window >> AFTER_SHIFT) % HALF_WINDOWS;
}

static inline uint32_t shape_indices(const struct shape_table *table, uint64_t window)
{
    return table->before[shape_spots_before(window)] + table->after[shape_spots_after(window)];
}

/* Black's shape, and white's in the upper four bits. */
static inline uint32_t shape_pair(const struct shape_table *table, uint64_t window)
{
    uint32_t indices = shape_indices(table, window);
    return table->shapes[SIDE_BLACK][indices & UINT16_MAX] |
           (uint32_t)table->shapes[SIDE_WHITE][indices >> 16] << SHAPE_BITS;
}

/* For a four or better, a bit for each point of the window where an enemy stone would spoil it. */
static inline unsigned shape_stoppers(const struct shape_table *table, uint64_t window, int side)
{
    return table->stoppers[side][(shape_indices(table, window) >> 16 * side) & UINT16_MAX];
}

/* A point's shapes are the pairs of its four directions, a byte each. */

static inline enum shape shape_along(uint32_t shapes, int direction, int side)
{
    return (enum shape)((shapes >> (8 * direction + SHAPE_BITS * side)) % SHAPE_COUNT);
}

/* In how many directions the side makes that shape or a better one. */
static inline int shape_count(uint32_t shapes, int side, enum shape least)
{
    const uint32_t each_byte = 0x01010101;
    uint32_t own = (shapes >> SHAPE_BITS * side) & each_byte * (SHAPE_COUNT - 1);
    uint32_t carries = ((own + each_byte * (SHAPE_COUNT - least)) >> SHAPE_BITS) & each_byte;
    return (int)(carries * each_byte >> 24);
}
