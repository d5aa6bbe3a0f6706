#include "server/engine/generic/endgame.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

static uint64_t bit_of(const struct endgame *endgame, struct point at)
{
    for (int i = 0; i < endgame->point_count; i++)
        if (point_equal(endgame->points[i], at))
            return UINT64_C(1) << i;
    return 0;
}

/* False if the stones at its ends have already spoilt the line. */
static bool find_ends(const struct endgame *endgame, struct run line, int color,
                      struct endgame_window *window)
{
    const struct board *board = &endgame->board;
    struct point before = point_step(line.start, line.direction, -1);
    struct point after = point_step(line.start, line.direction, line.length);
    bool touches_own = board_get(board, before) == color || board_get(board, after) == color;
    bool touches_edge =
        !rules_contain(&board->rules, before) || !rules_contain(&board->rules, after);
    window->ends = bit_of(endgame, before) | bit_of(endgame, after);
    window->can_be_shut_in =
        RULE_TRAITS[board->rules.rule].both_ends_block && !touches_own && !touches_edge;
    if (touches_own && rule_needs_exactly_k(board->rules.rule, color))
        return false;
    return !window->can_be_shut_in || window->ends != 0;
}

/* Each line is added once: when `first` is the first of its empty points. */
static void add_window(struct endgame *endgame, struct run line, int first, int color)
{
    struct endgame_window window = {0};
    for (int i = 0; i < line.length; i++) {
        struct point at = point_step(line.start, line.direction, i);
        int there = board_get(&endgame->board, at);
        if (there == color)
            continue;
        if (there != NO_STONE || i < first)
            return;
        window.points |= bit_of(endgame, at);
    }
    if (find_ends(endgame, line, color, &window))
        endgame->windows[color][endgame->window_counts[color]++] = window;
}

static void find_windows(struct endgame *endgame, int color)
{
    int k = endgame->board.rules.k;
    size_t most = (size_t)endgame->point_count * DIRECTION_COUNT * (size_t)k;
    endgame->windows[color] = memory_alloc(most, sizeof(struct endgame_window));
    for (int i = 0; i < endgame->point_count * DIRECTION_COUNT; i++) {
        struct point at = endgame->points[i / DIRECTION_COUNT];
        struct point direction = DIRECTIONS[i % DIRECTION_COUNT];
        for (int first = 0; first < k; first++)
            add_window(endgame, (struct run){point_step(at, direction, -first), direction, k},
                       first, color);
    }
}

void endgame_init(struct endgame *endgame, const struct board *board)
{
    *endgame = (struct endgame){.board = *board};
    int width = board->rules.width;
    for (int i = 0; i < width * board->rules.height; i++)
        if (board->colors[i] == NO_STONE)
            endgame->points[endgame->point_count++] = point_at(i % width, i / width);
    find_windows(endgame, BLACK);
    find_windows(endgame, WHITE);
}

void endgame_free(struct endgame *endgame)
{
    free(endgame->windows[BLACK]);
    free(endgame->windows[WHITE]);
}

static void count_window(struct endgame_totals *totals, uint64_t lacking, uint64_t ends)
{
    /* Rounded up, so that a total is never too low. */
    uint64_t weight = ENDGAME_FULL_WEIGHT;
    for (uint64_t rest = lacking; rest; rest &= rest - 1)
        weight = (weight + 1) / 2;
    totals->total += weight;
    for (uint64_t rest = lacking; rest; rest &= rest - 1)
        totals->weights[__builtin_ctzll(rest)] += weight;
    if (weight == ENDGAME_FULL_WEIGHT / 2) {
        totals->wins |= lacking;
        totals->blocks |= lacking | ends;
    }
}

void endgame_count_windows(const struct endgame *endgame, int color, uint64_t own, uint64_t others,
                           struct endgame_totals *totals)
{
    totals->wins = 0;
    totals->blocks = 0;
    totals->total = 0;
    memset(totals->weights, 0, (size_t)endgame->point_count * sizeof *totals->weights);

    bool exact = rule_needs_exactly_k(endgame->board.rules.rule, color);
    for (int i = 0; i < endgame->window_counts[color]; i++) {
        struct endgame_window window = endgame->windows[color][i];
        bool spoilt = (exact && (window.ends & own)) ||
                      (window.can_be_shut_in && (window.ends & others) == window.ends);
        if (!spoilt && !(window.points & others))
            count_window(totals, window.points & ~own, window.can_be_shut_in ? window.ends : 0);
    }
}
