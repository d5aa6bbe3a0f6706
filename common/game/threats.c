#include "common/game/threats.h"

#include <string.h>

#include "common/game/referee.h"

enum { MOST_LACKING = 2, LEAST_STONES = 2 };

const char *const THREAT_KIND_NAMES[THREAT_KIND_COUNT] = {"open-four", "four", "open-three",
                                                          "broken-three"};

/* K points in a row that hold one colour's stones, and few enough empty points to matter. */
struct window {
    int color;
    struct point direction;
    struct point from;
    struct point to;
    int lacking;
    struct point empties[MOST_LACKING];
};

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

struct run threat_span(const struct threat *threat)
{
    struct point step =
        point_at(sign(threat->to.x - threat->from.x), sign(threat->to.y - threat->from.y));
    return (struct run){threat->from, step, point_distance(threat->from, threat->to) + 1};
}

static bool read_window(const struct board *board, struct run run, struct window *window)
{
    *window = (struct window){.direction = run.direction};
    for (int i = 0; i < run.length; i++) {
        struct point at = point_step(run.start, run.direction, i);
        int color = board_get(board, at);
        if (color == NO_STONE && window->lacking < MOST_LACKING) {
            window->empties[window->lacking++] = at;
            continue;
        }
        if (color <= NO_STONE || (window->color && color != window->color))
            return false;
        if (!window->color)
            window->from = at;
        window->color = color;
        window->to = at;
    }
    return window->lacking > 0 && run.length - window->lacking >= LEAST_STONES &&
           board_window_can_win(board, run, window->color);
}

/* In Caro a stone at one end can spoil the other too, so each block is tried. */
static bool wins_despite(struct board *board, const struct window *window, struct point at,
                         struct point block)
{
    if (board_get(board, at) != NO_STONE || board_get(board, block) != NO_STONE)
        return false;
    board_set(board, block, window->color == BLACK ? WHITE : BLACK);
    struct run run = board_run(board, at, window->direction, window->color);
    bool wins = board_run_wins(board, run, window->color);
    board_set(board, block, NO_STONE);
    return wins;
}

static bool is_open_four(struct board *board, const struct window *window, struct point stone)
{
    struct run run = board_run(board, stone, window->direction, window->color);
    struct point before = point_step(run.start, run.direction, -1);
    struct point after = point_step(run.start, run.direction, run.length);
    return run.length == board->rules.k - 1 && wins_despite(board, window, before, after) &&
           wins_despite(board, window, after, before);
}

static bool makes_open_four(struct board *board, const struct window *window, struct point at)
{
    board_set(board, at, window->color);
    bool is_open = is_open_four(board, window, at);
    board_set(board, at, NO_STONE);
    return is_open && referee_foul(board, at, window->color) == FOUL_NONE;
}

static bool name_threat(struct board *board, const struct window *window, struct threat *threat)
{
    *threat = (struct threat){THREAT_KIND_FOUR, window->color, window->from, window->to,
                              window->empties[0]};
    if (window->lacking == 1) {
        if (is_open_four(board, window, window->from))
            threat->kind = THREAT_KIND_OPEN_FOUR;
        return true;
    }
    bool has_gap = threat_span(threat).length > board->rules.k - MOST_LACKING;
    threat->kind = has_gap ? THREAT_KIND_BROKEN_THREE : THREAT_KIND_OPEN_THREE;
    for (int i = 0; i < MOST_LACKING; i++) {
        threat->next = window->empties[i];
        if (makes_open_four(board, window, threat->next))
            return true;
    }
    return false;
}

static bool spans(const struct threat *threat, struct point at)
{
    struct run span = threat_span(threat);
    int steps = point_distance(span.start, at);
    return steps < span.length && point_equal(point_step(span.start, span.direction, steps), at);
}

/* Several windows show the same threat, and the stones of a four can also look like a three. */
static bool covers(const struct threat *whole, const struct threat *part)
{
    return whole->kind <= part->kind && spans(whole, part->from) && spans(whole, part->to);
}

static void add(struct threats *threats, const struct threat *threat)
{
    int kept = 0;
    for (int i = 0; i < threats->count; i++)
        if (covers(&threats->items[i], threat))
            return;
    for (int i = 0; i < threats->count; i++)
        if (!covers(threat, &threats->items[i]))
            threats->items[kept++] = threats->items[i];
    threats->count = kept < MAX_THREATS ? kept + 1 : kept;
    int place = kept;
    for (; place > 0 && threats->items[place - 1].kind > threat->kind; place--)
        if (place < MAX_THREATS)
            threats->items[place] = threats->items[place - 1];
    if (place < MAX_THREATS)
        threats->items[place] = *threat;
}

static void look_at(struct board *board, struct point start, struct point direction, int color,
                    struct threats *threats)
{
    struct window window;
    struct threat threat;
    if (read_window(board, (struct run){start, direction, board->rules.k}, &window) &&
        (color == NO_STONE || color == window.color) && name_threat(board, &window, &threat))
        add(threats, &threat);
}

/* The board may be a short one (board_spare_bytes), so it is not assigned. */
static void copy_board(struct board *copy, const struct board *board)
{
    memcpy(copy, board, sizeof *board - board_spare_bytes(&board->rules));
}

struct threats threats_find(const struct board *board, int color)
{
    struct board scratch;
    copy_board(&scratch, board);
    struct threats threats = {0};
    int width = board->rules.width;
    for (int i = 0; i < width * board->rules.height; i++)
        for (int j = 0; j < DIRECTION_COUNT; j++)
            look_at(&scratch, point_at(i % width, i / width), DIRECTIONS[j], color, &threats);
    return threats;
}

struct threats threats_through(const struct board *board, struct point at, int color)
{
    struct board scratch;
    copy_board(&scratch, board);
    board_set(&scratch, at, color);
    struct threats threats = {0};
    for (int i = 0; i < DIRECTION_COUNT; i++)
        for (int back = board->rules.k - 1; back >= 0; back--)
            look_at(&scratch, point_step(at, DIRECTIONS[i], -back), DIRECTIONS[i], color, &threats);
    return threats;
}

enum fork threats_fork(const struct threats *threats)
{
    if (threats->count < 2)
        return FORK_NONE;
    if (threat_is_four(&threats->items[1]))
        return FORK_DOUBLE_FOUR;
    return threat_is_four(&threats->items[0]) ? FORK_FOUR_THREE : FORK_DOUBLE_THREE;
}
