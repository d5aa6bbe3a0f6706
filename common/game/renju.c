#include "common/game/renju.h"

#include <stddef.h>

enum { FOUR = 4, FIVE = 5 };

/* Five points to each side show every five through a stone, and whether it is really longer. */
enum { REACH = 5, MIDDLE = REACH + 1 };

/* Shared among the board's points: 32 each on the largest board, and 1,422 on 15x15. */
enum { TRIALS_PER_BOARD = 32 * MAX_POINTS };

const char *const FOUL_NAMES[FOUL_COUNT] = {"none", "overline", "double-four", "double-three"};

struct inquiry {
    const struct board *board;
    int trials_left;
};

/* A black stone imagined on the board, on top of those imagined before it. */
struct trial {
    struct point at;
    const struct trial *earlier;
};

/* One line through a trial's stone, a bit for each point; the stone's is MIDDLE. */
struct view {
    unsigned black;
    unsigned empty;
};

/* The unbroken black stones through the middle, and the bit past each end of them. */
struct stretch {
    int length;
    int ends[2];
};

/* What looks like a three: the points that would make it a straight four. */
struct three {
    int count;
    struct point extensions[2];
};

enum { VERDICT_FIVE = FOUL_COUNT };

static int judge(struct inquiry *inquiry, const struct trial *trial);

static struct view view_with_stone(struct view view, int bit)
{
    return (struct view){view.black | 1U << bit, view.empty & ~(1U << bit)};
}

static struct view view_along(const struct board *board, const struct trial *trial,
                              struct point direction)
{
    struct view view = {0, 0};
    for (int step = -REACH; step <= REACH; step++) {
        int color = board_get(board, point_step(trial->at, direction, step));
        view.black |= (unsigned)(color == BLACK) << (MIDDLE + step);
        view.empty |= (unsigned)(color == NO_STONE) << (MIDDLE + step);
    }
    for (const struct trial *stone = trial; stone; stone = stone->earlier) {
        int step = direction.x ? stone->at.x - trial->at.x : stone->at.y - trial->at.y;
        if (step >= -REACH && step <= REACH &&
            point_equal(point_step(trial->at, direction, step), stone->at))
            view = view_with_stone(view, MIDDLE + step);
    }
    return view;
}

static struct stretch stretch_of(struct view view)
{
    int low = MIDDLE - 1;
    int high = MIDDLE + 1;
    while (view.black >> low & 1)
        low--;
    while (view.black >> high & 1)
        high++;
    return (struct stretch){high - low - 1, {low, high}};
}

/* The length that one more stone would give; 0 where none can be played. */
static int length_with(struct view view, int bit)
{
    return view.empty >> bit & 1 ? stretch_of(view_with_stone(view, bit)).length : 0;
}

static int ways_to_five(struct view view)
{
    struct stretch stretch = stretch_of(view);
    return (length_with(view, stretch.ends[0]) == FIVE) +
           (length_with(view, stretch.ends[1]) == FIVE);
}

/* A straight four has two ways to five and is one four; X.XXX.X has two and is two. */
static int count_fours(struct view view)
{
    int ways = ways_to_five(view);
    return ways == 2 && stretch_of(view).length == FOUR ? 1 : ways;
}

static struct three three_in(struct view view, struct point at, struct point direction)
{
    struct stretch stretch = stretch_of(view);
    struct three three = {0};
    for (int end = 0; end < 2; end++) {
        int bit = stretch.ends[end];
        if (length_with(view, bit) == FOUR && ways_to_five(view_with_stone(view, bit)) == 2)
            three.extensions[three.count++] = point_step(at, direction, bit - MIDDLE);
    }
    return three;
}

/* It is a three only if black could really go on to make the straight four. */
static bool is_real(struct inquiry *inquiry, const struct trial *trial, const struct three *three)
{
    for (int i = 0; i < three->count; i++)
        if (--inquiry->trials_left < 0 ||
            judge(inquiry, &(struct trial){three->extensions[i], trial}) == FOUL_NONE)
            return true;
    return false;
}

static bool makes_double_three(struct inquiry *inquiry, const struct trial *trial,
                               const struct view *views)
{
    struct three threes[DIRECTION_COUNT];
    int count = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        threes[count] = three_in(views[i], trial->at, DIRECTIONS[i]);
        count += threes[count].count > 0;
    }
    /* The recursion is dear, so it stops as soon as the answer is certain. */
    int real = 0;
    for (int i = 0; real < 2 && real + count - i >= 2; i++)
        real += is_real(inquiry, trial, &threes[i]);
    return real >= 2 || inquiry->trials_left < 0;
}

/* An enum foul, or VERDICT_FIVE. */
static int judge(struct inquiry *inquiry, const struct trial *trial)
{
    struct view views[DIRECTION_COUNT];
    bool overline = false;
    int fours = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        views[i] = view_along(inquiry->board, trial, DIRECTIONS[i]);
        int length = stretch_of(views[i]).length;
        if (length == FIVE)
            return VERDICT_FIVE;
        overline |= length > FIVE;
        fours += count_fours(views[i]);
    }
    if (overline)
        return FOUL_OVERLINE;
    if (fours >= 2)
        return FOUL_DOUBLE_FOUR;
    return makes_double_three(inquiry, trial, views) ? FOUL_DOUBLE_THREE : FOUL_NONE;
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
    struct inquiry inquiry = {board, TRIALS_PER_BOARD / (board->rules.width * board->rules.height)};
    int verdict = judge(&inquiry, &(struct trial){at, NULL});
    return verdict == VERDICT_FIVE ? FOUL_NONE : (enum foul)verdict;
}
