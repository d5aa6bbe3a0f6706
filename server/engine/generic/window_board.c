#include "server/engine/generic/window_board.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/random.h"

enum { REACH = MOST_LACKING, POINTS_PER_NODE = 32 };

/* On top of the square of its stones, by how many a window lacks. */
static const int BONUS[] = {4096, 768, 160, 28, 4};

static int weight_of(int stones, int k)
{
    return stones * stones + (k - stones < COUNT_OF(BONUS) ? BONUS[k - stones] : 0);
}

static int spot_of(const struct window_board *windows, struct point at)
{
    return at.y * windows->position.board.rules.width + at.x;
}

struct point window_board_point(const struct window_board *windows, int spot)
{
    int width = windows->position.board.rules.width;
    return point_at(spot % width, spot / width);
}

/* NULL if it would leave the board. */
static struct window *window_at(const struct window_board *windows, struct point start,
                                int direction)
{
    const struct rules *rules = &windows->position.board.rules;
    if (!rules_contain(rules, start) ||
        !rules_contain(rules, point_step(start, DIRECTIONS[direction], rules->k - 1)))
        return NULL;
    return &windows->by_start[spot_of(windows, start) * DIRECTION_COUNT + direction];
}

/* The one colour that has stones in it and would win by filling it, or NO_STONE. */
static int owner_of(const struct window_board *windows, struct point start, int direction)
{
    const struct board *board = &windows->position.board;
    const struct window *window = window_at(windows, start, direction);
    if (!window || window->stones == 0 ||
        window->sum * window->sum != window->stones * window->squares)
        return NO_STONE;
    int color = window->sum / window->stones;
    bool is_overline =
        rule_needs_exactly_k(board->rules.rule, color) &&
        (board_get(board, point_step(start, DIRECTIONS[direction], -1)) == color ||
         board_get(board, point_step(start, DIRECTIONS[direction], board->rules.k)) == color);
    return is_overline ? NO_STONE : color;
}

static void count_window(struct window_board *windows, struct point start, int direction, int sign)
{
    int color = owner_of(windows, start, direction);
    if (color == NO_STONE)
        return;
    const struct rules *rules = &windows->position.board.rules;
    int stones = window_at(windows, start, direction)->stones;
    int lacking = rules->k - stones;
    int worth = lacking > 0 ? sign * weight_of(stones + 1, rules->k) : 0;
    windows->strength[color] += sign * weight_of(stones, rules->k);
    if (lacking <= MOST_LACKING)
        windows->lacking[color][lacking] += sign;
    for (int i = 0; i < rules->k; i++) {
        int spot = spot_of(windows, point_step(start, DIRECTIONS[direction], i));
        struct spot_windows *counts = &windows->by_spot[spot * rules->players + color - 1];
        counts->worth += worth;
        if (lacking <= MOST_LACKING)
            counts->lacking[lacking] = (uint16_t)(counts->lacking[lacking] + sign);
    }
}

/* Those that hold the point, and where exactly k must be made, those that it lies just beyond. */
static void count_windows_by(struct window_board *windows, struct point at, int sign)
{
    const struct rules *rules = &windows->position.board.rules;
    int margin = position_line_ends_matter(rules->rule);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        for (int back = -margin; back < rules->k + margin; back++)
            count_window(windows, point_step(at, DIRECTIONS[direction], -back), direction, sign);
}

static void change_stone(struct window_board *windows, int spot, int color, int sign)
{
    struct point at = window_board_point(windows, spot);
    count_windows_by(windows, at, -1);
    board_set(&windows->position.board, at, sign > 0 ? color : NO_STONE);
    for (int i = 0; i < DIRECTION_COUNT * windows->position.board.rules.k; i++) {
        int direction = i % DIRECTION_COUNT;
        struct window *window = window_at(
            windows, point_step(at, DIRECTIONS[direction], -(i / DIRECTION_COUNT)), direction);
        if (window)
            *window = (struct window){(uint16_t)(window->stones + sign),
                                      (uint16_t)(window->sum + sign * color),
                                      (uint16_t)(window->squares + sign * color * color)};
    }
    count_windows_by(windows, at, 1);
    windows->key ^=
        random_next(&(struct random){(uint64_t)spot * (MAX_PLAYERS + 1) + (uint64_t)color});
}

/* The spots that a stone brought into the list are its last ones when that stone goes. */
static void change_nearness(struct window_board *windows, int stone, int sign)
{
    struct point middle = window_board_point(windows, stone);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int steps = -REACH; steps <= REACH; steps++) {
            struct point at = point_step(middle, DIRECTIONS[direction], steps);
            if (!rules_contain(&windows->position.board.rules, at))
                continue;
            int spot = spot_of(windows, at);
            if (sign > 0 && windows->nearness[spot]++ == 0)
                windows->near[windows->near_count++] = spot;
            if (sign < 0 && --windows->nearness[spot] == 0)
                windows->near_count--;
        }
    }
}

void window_board_place(struct window_board *windows, int spot, int color)
{
    change_stone(windows, spot, color, 1);
    change_nearness(windows, spot, 1);
}

void window_board_take_back(struct window_board *windows, int spot)
{
    change_nearness(windows, spot, -1);
    change_stone(windows, spot, windows->position.board.colors[spot], -1);
}

struct window_board *window_board_new(const struct position *position)
{
    const struct rules *rules = &position->board.rules;
    size_t area = (size_t)rules->width * (size_t)rules->height;
    struct window_board *windows = memory_alloc(1, sizeof *windows);
    windows->position = *position;
    board_init(&windows->position.board, rules);
    windows->by_start = memory_alloc(area * DIRECTION_COUNT, sizeof *windows->by_start);
    windows->by_spot = memory_alloc(area * (size_t)rules->players, sizeof *windows->by_spot);
    windows->near = memory_alloc(area, sizeof *windows->near);
    windows->nearness = memory_alloc(area, sizeof *windows->nearness);
    for (int spot = 0; spot < (int)area; spot++)
        if (position->board.colors[spot] != NO_STONE)
            window_board_place(windows, spot, position->board.colors[spot]);
    int points = rules->k * rules->k + windows->near_count / DIRECTION_COUNT;
    windows->cost = 1 + (uint64_t)points / POINTS_PER_NODE;
    return windows;
}

void window_board_free(struct window_board *windows)
{
    free(windows->by_start);
    free(windows->by_spot);
    free(windows->near);
    free(windows->nearness);
    free(windows);
}

int window_board_count_wins(const struct window_board *windows, int color, int *spot)
{
    int count = 0;
    for (int i = 0; i < windows->near_count && count < 2 && count < windows->lacking[color][1]; i++)
        if (window_board_lacks(windows, windows->near[i], color, 1) && count++ == 0)
            *spot = windows->near[i];
    return count;
}

int window_board_find_fork(struct window_board *windows, int color)
{
    for (int i = 0; i < windows->near_count && windows->lacking[color][2] > 1; i++) {
        int spot = windows->near[i];
        if (!window_board_lacks(windows, spot, color, 2) ||
            window_board_at(windows, spot, color)->lacking[2] < 2)
            continue;
        int first;
        window_board_place(windows, spot, color);
        int wins = window_board_count_wins(windows, color, &first);
        window_board_take_back(windows, spot);
        if (wins == 2)
            return spot;
    }
    return NO_SPOT;
}
