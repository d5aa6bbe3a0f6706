#include "common/game/renju.h"

#include <stddef.h>

enum { FOUR = 4, FIVE = 5 };

const char *const FOUL_NAMES[FOUL_COUNT] = {"none", "overline", "double-four", "double-three"};

/* A black stone imagined on the board, on top of those imagined before it. */
struct trial {
    const struct board *board;
    struct point at;
    const struct trial *earlier;
};

/* The unbroken black stones through a trial's stone, and the point past each end of them. */
struct stretch {
    int length;
    struct point ends[2];
};

static enum foul judge(const struct trial *trial);

static struct trial and_then(const struct trial *trial, struct point at)
{
    return (struct trial){trial->board, at, trial};
}

static int color_at(const struct trial *trial, struct point at)
{
    const struct board *board = trial->board;
    for (; trial; trial = trial->earlier)
        if (point_equal(trial->at, at))
            return BLACK;
    return board_get(board, at);
}

static struct stretch stretch_along(const struct trial *trial, struct point direction)
{
    struct stretch stretch = {.length = 1};
    for (int end = 0; end < 2; end++) {
        int sense = end ? 1 : -1;
        struct point next = point_step(trial->at, direction, sense);
        for (; color_at(trial, next) == BLACK; stretch.length++)
            next = point_step(next, direction, sense);
        stretch.ends[end] = next;
    }
    return stretch;
}

/* The length that one more stone would give; 0 where none can be played. */
static int length_with(const struct trial *trial, struct point at, struct point direction)
{
    if (color_at(trial, at) != NO_STONE)
        return 0;
    struct trial extended = and_then(trial, at);
    return stretch_along(&extended, direction).length;
}

static int ways_to_five(const struct trial *trial, struct stretch stretch, struct point direction)
{
    return (length_with(trial, stretch.ends[0], direction) == FIVE) +
           (length_with(trial, stretch.ends[1], direction) == FIVE);
}

static bool makes_five(const struct trial *trial)
{
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (stretch_along(trial, DIRECTIONS[i]).length == FIVE)
            return true;
    return false;
}

/* A straight four has two ways to five and is one four; X.XXX.X has two and is two. */
static int fours_along(const struct trial *trial, struct stretch stretch, struct point direction)
{
    int ways = ways_to_five(trial, stretch, direction);
    return ways == 2 && stretch.length == FOUR ? 1 : ways;
}

static bool gives_straight_four(const struct trial *trial, struct point at, struct point direction)
{
    if (length_with(trial, at, direction) != FOUR)
        return false;
    struct trial extended = and_then(trial, at);
    return ways_to_five(&extended, stretch_along(&extended, direction), direction) == 2;
}

/* What looks like a three: the points that would make it a straight four. */
struct three {
    int count;
    struct point extensions[2];
};

static struct three three_along(const struct trial *trial, struct stretch stretch,
                                struct point direction)
{
    struct three three = {0};
    for (int end = 0; end < 2; end++)
        if (gives_straight_four(trial, stretch.ends[end], direction))
            three.extensions[three.count++] = stretch.ends[end];
    return three;
}

/* It is a three only if black could really go on to make the straight four. */
static bool is_real(const struct trial *trial, const struct three *three)
{
    for (int i = 0; i < three->count; i++) {
        struct trial extended = and_then(trial, three->extensions[i]);
        if (!makes_five(&extended) && judge(&extended) == FOUL_NONE)
            return true;
    }
    return false;
}

static bool makes_double_three(const struct trial *trial, const struct stretch *stretches)
{
    struct three threes[DIRECTION_COUNT];
    int count = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        threes[count] = three_along(trial, stretches[i], DIRECTIONS[i]);
        count += threes[count].count > 0;
    }
    /* The recursion is dear, so it stops as soon as the answer is certain. */
    int real = 0;
    for (int i = 0; real < 2 && real + count - i >= 2; i++)
        real += is_real(trial, &threes[i]);
    return real >= 2;
}

static enum foul judge(const struct trial *trial)
{
    struct stretch stretches[DIRECTION_COUNT];
    bool overline = false;
    int fours = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        stretches[i] = stretch_along(trial, DIRECTIONS[i]);
        if (stretches[i].length == FIVE)
            return FOUL_NONE;
        overline |= stretches[i].length > FIVE;
        fours += fours_along(trial, stretches[i], DIRECTIONS[i]);
    }
    if (overline)
        return FOUL_OVERLINE;
    if (fours >= 2)
        return FOUL_DOUBLE_FOUR;
    return makes_double_three(trial, stretches) ? FOUL_DOUBLE_THREE : FOUL_NONE;
}

/* Every foul involves four more black stones, each at most four steps away along a line. */
static bool has_enough_company(const struct board *board, struct point at)
{
    int stones = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        for (int step = -FOUR; step <= FOUR; step++)
            stones += board_get(board, point_step(at, DIRECTIONS[i], step)) == BLACK;
    return stones >= FOUR;
}

enum foul renju_foul(const struct board *board, struct point at)
{
    if (!has_enough_company(board, at))
        return FOUL_NONE;
    return judge(&(struct trial){board, at, NULL});
}
