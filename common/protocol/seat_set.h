/* A set of seats, with a bit for each. */
#pragma once

#include <stdbool.h>

#include "common/game/rules.h"

typedef unsigned seat_set;

static inline seat_set seat_bit(int seat)
{
    return 1U << seat;
}

static inline seat_set seats_up_to(int last)
{
    return seat_bit(last + 1) - seat_bit(1);
}

static inline bool seat_in(seat_set seats, int seat)
{
    return seats & seat_bit(seat);
}

/* The lowest, or NO_SEAT. */
static inline int seat_first(seat_set seats)
{
    return seats ? __builtin_ctz(seats) : NO_SEAT;
}
