#include "server/engine/levels/glance.h"

#include "common/game/referee.h"

enum {
    REACH = 2, /* how far from a stone it will play */
    PERCENT = 100,
    HARDER_PERCENT = 150, /* of a lapse, for a diagonal and again for a gap */
    OWN_PERCENT = 75,     /* of a lapse, for a line of its own */
    RIVAL_PERCENT = 75,   /* of the worth of making a shape, for spoiling it */
    MOST_LACKING = 4,
};

/* What a stone makes along one line. */
struct shape {
    int lacking;  /* stones, to win; over MOST_LACKING if the line is of no use */
    bool is_open; /* it can be finished in more than one way */
    bool has_gap; /* among the stones that are there already */
};

/* By what a shape lacks, and whether it is open. */
static const int SHAPE_WORTHS[MOST_LACKING + 2][2] = {{0, 0},  {70, 300}, {18, 90},
                                                      {6, 24}, {1, 3},    {0, 0}};

/* What outranks any sum of shapes, and any whim. Making one outranks spoiling it. */
enum urgency { URGENCY_NONE, URGENCY_TWO_THREES, URGENCY_WINS_NEXT, URGENCY_WINS };
enum { URGENCY_SHIFT = 24 };

struct glance {
    const struct position *position;
    struct lapses lapses;
    uint64_t seed;
};

static bool is_usable(const struct board *board, struct point at, int color)
{
    int there = board_get(board, at);
    return there == NO_STONE || there == color;
}

static bool has_gap(const struct board *board, struct run window, int color)
{
    int groups = 0;
    bool was_stone = false;
    for (int i = 0; i < window.length; i++) {
        bool is_stone = board_get(board, point_step(window.start, window.direction, i)) == color;
        groups += is_stone && !was_stone;
        was_stone = is_stone;
    }
    return groups > 1;
}

/* Slides a window of k points over the point, as far as no rival's stone is in it. */
static struct shape shape_along(const struct board *board, struct point at, struct point direction,
                                int color)
{
    int k = board->rules.k;
    int first = 0;
    while (first > 1 - k && is_usable(board, point_step(at, direction, first - 1), color))
        first--;

    struct shape shape = {.lacking = MOST_LACKING + 1};
    int stones = 1;
    for (int last = first; last < k && is_usable(board, point_step(at, direction, last), color);
         last++) {
        stones += board_get(board, point_step(at, direction, last)) == color;
        if (last - first + 1 < k)
            continue;
        struct run window = {point_step(at, direction, first++), direction, k};
        int lacking = k - stones;
        stones -= board_get(board, window.start) == color;
        if (lacking > MOST_LACKING || lacking > shape.lacking ||
            !board_window_can_win(board, window, color))
            continue;
        if (lacking == shape.lacking)
            shape.is_open = true;
        else
            shape = (struct shape){lacking, .has_gap = has_gap(board, window, color)};
    }
    return shape;
}

/* The dice are thrown once for a whole line, so a three is missed at both of its ends. */
static bool is_overlooked(const struct glance *glance, struct point at, int direction,
                          struct shape shape, bool is_own)
{
    struct point step = DIRECTIONS[direction];
    int lapse = shape.lacking == 0                    ? glance->lapses.four
                : shape.lacking == 1 && shape.is_open ? glance->lapses.three
                                                      : glance->lapses.two;
    if (is_own)
        lapse = shape.lacking == 0 ? 0 : lapse * OWN_PERCENT / PERCENT;
    if (step.x && step.y)
        lapse = lapse * HARDER_PERCENT / PERCENT;
    if (shape.has_gap)
        lapse = lapse * HARDER_PERCENT / PERCENT;
    int line = (at.x * step.y - at.y * step.x) * DIRECTION_COUNT + direction;
    return random_below(&(struct random){glance->seed + (uint64_t)line}, PERCENT) < lapse;
}

/* What a stone of that colour would do there, as far as it is seen. */
static enum urgency look(const struct glance *glance, struct point at, int color, int *worth)
{
    const struct board *board = &glance->position->board;
    bool is_own = color == glance->position->color;
    int fours = 0;
    int threes = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct shape shape = shape_along(board, at, DIRECTIONS[i], color);
        if (is_overlooked(glance, at, i, shape, is_own))
            continue;
        if (shape.lacking == 0)
            return URGENCY_WINS;
        fours += shape.lacking == 1 ? 1 + shape.is_open : 0;
        threes += shape.lacking == 2 && shape.is_open;
        *worth += SHAPE_WORTHS[shape.lacking][shape.is_open] * (is_own ? PERCENT : RIVAL_PERCENT);
    }
    if (fours + threes < 2 || referee_foul(board, at, color) != FOUL_NONE)
        return URGENCY_NONE;
    return fours > 0 ? URGENCY_WINS_NEXT : URGENCY_TWO_THREES;
}

static int64_t appeal_of(const struct glance *glance, struct point at, struct random *random)
{
    const struct position *position = glance->position;
    int worth = 0;
    int rank = 0;
    int color = position->color;
    int turns_away = 0;
    do {
        int urgency = (int)look(glance, at, color, &worth);
        if (urgency * MAX_PLAYERS - turns_away > rank)
            rank = urgency * MAX_PLAYERS - turns_away;
        color = position_next_color(position, color);
    } while (color != position->color && ++turns_away < position->board.rules.players);
    int whim = random_below(random, worth / PERCENT * glance->lapses.whim + PERCENT);
    return ((int64_t)rank << URGENCY_SHIFT) + worth + whim;
}

/* In line with a stone, and close to it. The middle of an empty board counts as a stone. */
static bool is_near(const struct board *board, struct point at)
{
    if (board->stones == 0)
        return point_distance(at, rules_center(&board->rules)) <= 1;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        for (int step = -REACH; step <= REACH; step++)
            if (board_get(board, point_step(at, DIRECTIONS[i], step)) > NO_STONE)
                return true;
    return false;
}

bool glance_move(const struct position *position, struct lapses lapses, struct random *random,
                 struct point *move)
{
    const struct board *board = &position->board;
    struct glance glance = {position, lapses, random_next(random)};
    int64_t best = -1;
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = point_at(i % board->rules.width, i / board->rules.width);
        if (board->colors[i] != NO_STONE || !is_near(board, at))
            continue;
        int64_t appeal = appeal_of(&glance, at, random);
        if (appeal > best && position_allows(position, at)) {
            best = appeal;
            *move = at;
        }
    }
    return best >= 0;
}
