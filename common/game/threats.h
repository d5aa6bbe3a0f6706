/* The threats on a board, as a teacher would name them. "Four" means k - 1 stones, and "three"
 * k - 2. They follow the board's rule: a line that cannot win is no threat, and neither is a three
 * that only a foul would carry on. */
#pragma once

#include "common/game/board.h"

enum { MAX_THREATS = 16 };

/* The strongest first. */
enum threat_kind {
    THREAT_KIND_OPEN_FOUR,    /* wins at two points, so that no stone stops it */
    THREAT_KIND_FOUR,         /* wins with one more stone */
    THREAT_KIND_OPEN_THREE,   /* becomes an open four with one more */
    THREAT_KIND_BROKEN_THREE, /* the same, with a gap */
    THREAT_KIND_COUNT
};

extern const char *const THREAT_KIND_NAMES[THREAT_KIND_COUNT];

struct threat {
    enum threat_kind kind;
    int color;
    struct point from; /* its outermost stones */
    struct point to;
    struct point next; /* a point that wins, or that makes the open four */
};

/* The strongest first. Past MAX_THREATS, the weakest are left out. */
struct threats {
    int count;
    struct threat items[MAX_THREATS];
};

/* What two threats at once come to. */
enum fork { FORK_NONE, FORK_DOUBLE_THREE, FORK_FOUR_THREE, FORK_DOUBLE_FOUR };

/* Those of one colour, or of all with NO_STONE. */
struct threats threats_find(const struct board *board, int color);

/* Those that a stone of that colour would be part of, whether or not it is there yet. For a foul,
 * these are the lines that make it one, unless it is an overline. */
struct threats threats_through(const struct board *board, struct point at, int color);

/* Of threats that are all one colour's. */
enum fork threats_fork(const struct threats *threats);

static inline bool threat_is_four(const struct threat *threat)
{
    return threat->kind <= THREAT_KIND_FOUR;
}

/* The points from its first stone to its last, with any gap. */
struct run threat_span(const struct threat *threat);
