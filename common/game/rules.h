/* Which game is played: the board, the line that wins, and how many take part. */
#pragma once

#include "common/base/problem.h"
#include "common/game/point.h"
#include "common/game/rule_traits.h"

enum {
    MIN_SIDE = 3,
    MAX_SIDE = 100,
    MAX_POINTS = MAX_SIDE * MAX_SIDE,
    MIN_K = 3,
    MIN_PLAYERS = 2,
    MAX_PLAYERS = 8,
    DEFAULT_SIDE = 15,
    DEFAULT_K = 5,
};

/* Colours and seats count from 1. */
enum { NO_STONE = 0, BLACK = 1, WHITE = 2, NO_SEAT = 0 };

struct rules {
    enum rule rule;
    int width;
    int height;
    int k;
    int players;
};

/* Two players, and five in a row or the longer side if that is less. */
struct rules rules_usual(enum rule rule, int width, int height);

/* False if a value is out of range or they do not go together. */
bool rules_check(const struct rules *rules, struct problem *problem);

static inline bool rule_needs_exactly_k(enum rule rule, int color)
{
    enum exactness exactness = RULE_TRAITS[rule].exactness;
    return exactness == EXACT_FOR_ALL || (exactness == EXACT_FOR_BLACK && color == BLACK);
}

static inline bool rule_has_fouls(enum rule rule, int color)
{
    return RULE_TRAITS[rule].black_has_fouls && color == BLACK;
}

/* On an even side, the point above or right of the middle. */
static inline struct point rules_center(const struct rules *rules)
{
    return point_at(rules->width / 2, rules->height / 2);
}

static inline bool rules_contain(const struct rules *rules, struct point point)
{
    return point.x >= 0 && point.x < rules->width && point.y >= 0 && point.y < rules->height;
}
