#include "tests/unit/five/boards.h"

#include "common/game/referee.h"

#include <string.h>

static void put_stones(struct board *board, const char *points, int color, bool alternates)
{
    struct point at;
    while ((points = point_scan(points + strspn(points, " "), &at))) {
        board_set(board, at, color);
        color = alternates ? other_color(color) : color;
    }
}

struct board boards_from_stones(enum rule rule, int side, const char *black, const char *white)
{
    struct rules rules = rules_usual(rule, side, side);
    struct board board;
    board_init(&board, &rules);
    put_stones(&board, black, BLACK, false);
    put_stones(&board, white, WHITE, false);
    return board;
}

struct board boards_from_moves(enum rule rule, int side, const char *moves)
{
    struct board board = boards_from_stones(rule, side, "", "");
    put_stones(&board, moves, BLACK, true);
    return board;
}

static bool makes_four(const struct board *board, struct point at, int color)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int steps = -DEFAULT_K; steps <= DEFAULT_K; steps++) {
            struct point next = point_step(at, DIRECTIONS[direction], steps);
            if (board_get(board, next) == NO_STONE && board_line_through(board, next, color, NULL))
                return true;
        }
    }
    return false;
}

struct board boards_random(struct random *random, const struct rules *rules, int stones)
{
    struct board board;
    board_init(&board, rules);
    for (int i = 0; i < stones; i++) {
        int color = BLACK + i % 2;
        struct point at =
            boards_point_number(&board, random_below(random, rules->width * rules->height));
        if (board_get(&board, at) != NO_STONE)
            continue;
        board_set(&board, at, color);
        if (makes_four(&board, at, color))
            board_set(&board, at, NO_STONE);
    }
    return board;
}

struct point boards_point(const char *name)
{
    struct point at = point_pass();
    point_parse(name, &at);
    return at;
}

struct point boards_point_number(const struct board *board, int number)
{
    return point_at(number % board->rules.width, number / board->rules.width);
}

bool boards_allow(const struct board *board, struct point at, int color)
{
    return board_get(board, at) == NO_STONE && referee_foul(board, at, color) == FOUL_NONE;
}

bool boards_can_make_five(const struct board *board, int color)
{
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = boards_point_number(board, i);
        if (board_get(board, at) == NO_STONE && board_line_through(board, at, color, NULL))
            return true;
    }
    return false;
}

bool boards_line_wins(struct board board, int color, const struct five_line *line)
{
    for (int i = 0; i < line->length; i++, color = other_color(color)) {
        struct point at = line->moves[i];
        if (point_is_pass(at) && RULE_TRAITS[board.rules.rule].allows_passes)
            continue;
        if (!boards_allow(&board, at, color))
            return false;
        if (board_line_through(&board, at, color, NULL))
            return i == line->length - 1 && i % 2 == 0;
        board_set(&board, at, color);
    }
    return false;
}
