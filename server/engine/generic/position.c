#include "server/engine/generic/position.h"

#include <string.h>

#include "common/game/referee.h"

void position_init(struct position *position, const struct rules *rules)
{
    *position = (struct position){.color = BLACK};
    board_init(&position->board, rules);
}

void position_from_game(struct position *position, const struct game *game)
{
    struct turn turn = game_turn(game);
    *position = (struct position){game->board, turn.color, .may_pass = turn.may_pass,
                                  .after_pass = game->passes > 0};
    for (int color = 1; color <= game->board.rules.players; color++)
        position->out[color] = game->out[game->seats[color]];
}

int position_next_color(const struct position *position, int color)
{
    int players = position->board.rules.players;
    int next = color % players + 1;
    while (position->out[next] && next != color)
        next = next % players + 1;
    return next;
}

void position_play(struct position *position, struct point at)
{
    position->after_pass = point_is_pass(at);
    if (!position->after_pass)
        board_set(&position->board, at, position->color);
    position->color = position_next_color(position, position->color);
}

bool position_allows(const struct position *position, struct point at)
{
    return board_get(&position->board, at) == NO_STONE &&
           referee_foul(&position->board, at, position->color) == FOUL_NONE;
}

static void mark_neighbours(const struct board *board, struct point at, bool *marks)
{
    for (int y = at.y - 1; y <= at.y + 1; y++)
        for (int x = at.x - 1; x <= at.x + 1; x++)
            if (board_get(board, point_at(x, y)) == NO_STONE)
                marks[y * board->rules.width + x] = true;
}

int position_frontier(const struct position *position, struct point points[MAX_POINTS])
{
    const struct board *board = &position->board;
    int width = board->rules.width;
    int area = width * board->rules.height;
    bool marks[MAX_POINTS];
    memset(marks, 0, (size_t)area);
    for (int i = 0; i < area; i++)
        if (board->colors[i] != NO_STONE)
            mark_neighbours(board, point_at(i % width, i / width), marks);

    int count = 0;
    for (int i = 0; i < area; i++)
        if (marks[i])
            points[count++] = point_at(i % width, i / width);
    return count;
}

bool position_find_win(const struct position *position, int color, struct point *at)
{
    struct point frontier[MAX_POINTS];
    int count = position_frontier(position, frontier);
    for (int i = 0; i < count; i++) {
        if (board_line_through(&position->board, frontier[i], color, NULL)) {
            *at = frontier[i];
            return true;
        }
    }
    return false;
}

bool position_find_urgent(const struct position *position, struct point *at)
{
    struct point frontier[MAX_POINTS];
    int count = position_frontier(position, frontier);
    int color = position->color;
    for (int asked = 0; asked < position->board.rules.players; asked++) {
        for (int i = 0; i < count; i++) {
            if (board_line_through(&position->board, frontier[i], color, NULL) &&
                position_allows(position, frontier[i])) {
                *at = frontier[i];
                return true;
            }
        }
        color = position_next_color(position, color);
    }
    return false;
}

bool position_check_open(const struct position *position, struct problem *problem)
{
    const struct board *board = &position->board;
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = point_at(i % board->rules.width, i / board->rules.width);
        if (board->colors[i] != NO_STONE && board_line_through(board, at, board->colors[i], NULL))
            return refuse(problem, ERROR_NOT_PLAYING, "the game is over: %s is in a winning line",
                          point_name(at).text);
    }
    return board_empty_points(board) > 0 ||
           refuse(problem, ERROR_NOT_PLAYING, "the game is over: the board is full");
}
