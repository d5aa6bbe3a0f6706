#include "server/engine/levels/level1to3.h"

/* A win outranks a block, and both outrank any run. */
enum { URGENCY_OF_WIN = 2 * MAX_SIDE + MAX_PLAYERS };

/* The longest run of 2 to k - 1 stones that the colour would make there, or 0. */
static int longest_run(const struct board *board, struct point at, int color)
{
    int longest = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        int length = board_run(board, at, DIRECTIONS[i], color).length;
        if (length > 1 && length < board->rules.k && length > longest)
            longest = length;
    }
    return longest;
}

/* Making a run outranks blocking one of the same length. */
static int urgency_for(const struct board *board, struct point at, int color, int turns_away)
{
    if (board_line_through(board, at, color, NULL))
        return URGENCY_OF_WIN - turns_away;
    int length = longest_run(board, at, color);
    return length == 0 ? 0 : 2 * length + (turns_away == 0);
}

static int urgency_of(const struct position *position, struct point at, int level)
{
    if (level == LEVEL_RANDOM)
        return 0;
    if (level == LEVEL_TAKES_WINS)
        return board_line_through(&position->board, at, position->color, NULL);

    int most = 0;
    int color = position->color;
    for (int turns_away = 0; turns_away < position->board.rules.players; turns_away++) {
        int urgency = urgency_for(&position->board, at, color, turns_away);
        if (urgency > most)
            most = urgency;
        color = position_next_color(position, color);
    }
    return most;
}

struct point level1to3_move(const struct position *position, int level, struct random *random)
{
    const struct rules *rules = &position->board.rules;
    struct point choice = point_pass();
    struct point foul = point_pass();
    int most = 0;
    int ties = 0;
    for (int i = 0; i < rules->width * rules->height; i++) {
        struct point at = point_at(i % rules->width, i / rules->width);
        if (board_get(&position->board, at) != NO_STONE)
            continue;
        int urgency = urgency_of(position, at, level);
        if (urgency < most)
            continue;
        if (!position_allows(position, at)) {
            foul = at;
            continue;
        }
        ties = urgency > most ? 1 : ties + 1;
        most = urgency;
        if (random_below(random, ties) == 0)
            choice = at;
    }
    return ties > 0 || position->may_pass ? choice : foul;
}
