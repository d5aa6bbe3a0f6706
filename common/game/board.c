#include "common/game/board.h"

#include <string.h>

void board_init(struct board *board, const struct rules *rules)
{
    board->rules = *rules;
    board->stones = 0;
    memset(board->colors, NO_STONE, (size_t)rules->width * (size_t)rules->height);
}

void board_set(struct board *board, struct point at, int color)
{
    uint8_t *point = &board->colors[at.y * board->rules.width + at.x];
    board->stones += (color != NO_STONE) - (*point != NO_STONE);
    *point = (uint8_t)color;
}

static int stones_beyond(const struct board *board, struct point at, struct point direction,
                         int sense, int color)
{
    int count = 0;
    while (board_get(board, point_step(at, direction, sense * (count + 1))) == color)
        count++;
    return count;
}

struct run board_run(const struct board *board, struct point at, struct point direction, int color)
{
    int behind = stones_beyond(board, at, direction, -1, color);
    int ahead = stones_beyond(board, at, direction, 1, color);
    return (struct run){point_step(at, direction, -behind), direction, behind + 1 + ahead};
}

static bool is_blocked_at_both_ends(const struct board *board, struct run run)
{
    return board_get(board, point_step(run.start, run.direction, -1)) > NO_STONE &&
           board_get(board, point_step(run.start, run.direction, run.length)) > NO_STONE;
}

bool board_run_wins(const struct board *board, struct run run, int color)
{
    enum rule rule = board->rules.rule;
    if (run.length < board->rules.k)
        return false;
    if (run.length == board->rules.k)
        return !RULE_TRAITS[rule].both_ends_block || !is_blocked_at_both_ends(board, run);
    return !rule_needs_exactly_k(rule, color);
}

bool board_window_can_win(const struct board *board, struct run window, int color)
{
    struct point last = point_step(window.start, window.direction, window.length - 1);
    int behind = stones_beyond(board, window.start, window.direction, -1, color);
    window.start = point_step(window.start, window.direction, -behind);
    window.length += behind + stones_beyond(board, last, window.direction, 1, color);
    return board_run_wins(board, window, color);
}

bool board_line_through(const struct board *board, struct point at, int color, struct run *line)
{
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct run run = board_run(board, at, DIRECTIONS[i], color);
        if (!board_run_wins(board, run, color))
            continue;
        if (line)
            *line = run;
        return true;
    }
    return false;
}
