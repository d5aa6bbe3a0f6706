#include "server/engine/tally.h"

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

static int spot_of(const struct tally *tally, struct point at)
{
    return at.y * tally->position.board.rules.width + at.x;
}

struct point tally_point(const struct tally *tally, int spot)
{
    int width = tally->position.board.rules.width;
    return point_at(spot % width, spot / width);
}

/* NULL if it would leave the board. */
static struct window *window_at(const struct tally *tally, struct point start, int direction)
{
    const struct rules *rules = &tally->position.board.rules;
    if (!rules_contain(rules, start) ||
        !rules_contain(rules, point_step(start, DIRECTIONS[direction], rules->k - 1)))
        return NULL;
    return &tally->windows[spot_of(tally, start) * DIRECTION_COUNT + direction];
}

/* The one colour that has stones in it and would win by filling it, or NO_STONE. */
static int owner_of(const struct tally *tally, struct point start, int direction)
{
    const struct board *board = &tally->position.board;
    const struct window *window = window_at(tally, start, direction);
    if (!window || window->stones == 0 ||
        window->sum * window->sum != window->stones * window->squares)
        return NO_STONE;
    int color = window->sum / window->stones;
    bool is_overline =
        board->rules.rule == RULE_STANDARD &&
        (board_get(board, point_step(start, DIRECTIONS[direction], -1)) == color ||
         board_get(board, point_step(start, DIRECTIONS[direction], board->rules.k)) == color);
    return is_overline ? NO_STONE : color;
}

static void count_window(struct tally *tally, struct point start, int direction, int sign)
{
    int color = owner_of(tally, start, direction);
    if (color == NO_STONE)
        return;
    const struct rules *rules = &tally->position.board.rules;
    int stones = window_at(tally, start, direction)->stones;
    int lacking = rules->k - stones;
    int worth = lacking > 0 ? sign * weight_of(stones + 1, rules->k) : 0;
    tally->strength[color] += sign * weight_of(stones, rules->k);
    if (lacking <= MOST_LACKING)
        tally->lacking[color][lacking] += sign;
    for (int i = 0; i < rules->k; i++) {
        int spot = spot_of(tally, point_step(start, DIRECTIONS[direction], i));
        struct outlook *outlook = &tally->outlooks[spot * rules->players + color - 1];
        outlook->worth += worth;
        if (lacking <= MOST_LACKING)
            outlook->lacking[lacking] = (uint16_t)(outlook->lacking[lacking] + sign);
    }
}

/* Those that hold the point, and under the standard rule those that it lies just beyond. */
static void count_windows_by(struct tally *tally, struct point at, int sign)
{
    const struct rules *rules = &tally->position.board.rules;
    int margin = rules->rule == RULE_STANDARD;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        for (int back = -margin; back < rules->k + margin; back++)
            count_window(tally, point_step(at, DIRECTIONS[direction], -back), direction, sign);
}

static void change_stone(struct tally *tally, int spot, int color, int sign)
{
    struct point at = tally_point(tally, spot);
    count_windows_by(tally, at, -1);
    board_set(&tally->position.board, at, sign > 0 ? color : NO_STONE);
    for (int i = 0; i < DIRECTION_COUNT * tally->position.board.rules.k; i++) {
        int direction = i % DIRECTION_COUNT;
        struct window *window = window_at(
            tally, point_step(at, DIRECTIONS[direction], -(i / DIRECTION_COUNT)), direction);
        if (window)
            *window = (struct window){(uint16_t)(window->stones + sign),
                                      (uint16_t)(window->sum + sign * color),
                                      (uint16_t)(window->squares + sign * color * color)};
    }
    count_windows_by(tally, at, 1);
    tally->key ^=
        random_next(&(struct random){(uint64_t)spot * (MAX_PLAYERS + 1) + (uint64_t)color});
}

/* The spots that a stone brought into the list are its last ones when that stone goes. */
static void change_nearness(struct tally *tally, int stone, int sign)
{
    struct point middle = tally_point(tally, stone);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int steps = -REACH; steps <= REACH; steps++) {
            struct point at = point_step(middle, DIRECTIONS[direction], steps);
            if (!rules_contain(&tally->position.board.rules, at))
                continue;
            int spot = spot_of(tally, at);
            if (sign > 0 && tally->nearness[spot]++ == 0)
                tally->near[tally->near_count++] = spot;
            if (sign < 0 && --tally->nearness[spot] == 0)
                tally->near_count--;
        }
    }
}

void tally_place(struct tally *tally, int spot, int color)
{
    change_stone(tally, spot, color, 1);
    change_nearness(tally, spot, 1);
}

void tally_take_back(struct tally *tally, int spot)
{
    change_nearness(tally, spot, -1);
    change_stone(tally, spot, tally->position.board.colors[spot], -1);
}

struct tally *tally_new(const struct position *position)
{
    const struct rules *rules = &position->board.rules;
    size_t area = (size_t)rules->width * (size_t)rules->height;
    struct tally *tally = memory_alloc(1, sizeof *tally);
    tally->position = *position;
    board_init(&tally->position.board, rules);
    tally->windows = memory_alloc(area * DIRECTION_COUNT, sizeof *tally->windows);
    tally->outlooks = memory_alloc(area * (size_t)rules->players, sizeof *tally->outlooks);
    tally->near = memory_alloc(area, sizeof *tally->near);
    tally->nearness = memory_alloc(area, sizeof *tally->nearness);
    for (int spot = 0; spot < (int)area; spot++)
        if (position->board.colors[spot] != NO_STONE)
            tally_place(tally, spot, position->board.colors[spot]);
    int points = rules->k * rules->k + tally->near_count / DIRECTION_COUNT;
    tally->cost = 1 + (uint64_t)points / POINTS_PER_NODE;
    return tally;
}

void tally_free(struct tally *tally)
{
    free(tally->windows);
    free(tally->outlooks);
    free(tally->near);
    free(tally->nearness);
    free(tally);
}

int tally_count_wins(const struct tally *tally, int color, int *spot)
{
    int count = 0;
    for (int i = 0; i < tally->near_count && count < 2 && count < tally->lacking[color][1]; i++)
        if (tally_lacks(tally, tally->near[i], color, 1) && count++ == 0)
            *spot = tally->near[i];
    return count;
}

int tally_find_fork(struct tally *tally, int color)
{
    for (int i = 0; i < tally->near_count && tally->lacking[color][2] > 1; i++) {
        int spot = tally->near[i];
        if (!tally_lacks(tally, spot, color, 2) ||
            tally_outlook(tally, spot, color)->lacking[2] < 2)
            continue;
        int first;
        tally_place(tally, spot, color);
        int wins = tally_count_wins(tally, color, &first);
        tally_take_back(tally, spot);
        if (wins == 2)
            return spot;
    }
    return NO_SPOT;
}
