#include "server/engine/levels/level4.h"

#include <limits.h>
#include <stdlib.h>

#include "common/game/referee.h"
#include "server/engine/levels/move_score.h"

enum { REPLY_WEIGHT = 2, UNBOUNDED = INT_MAX / 2, RAY_COUNT = 2 * DIRECTION_COUNT };

/* Two stones change the score of few points, so both sides' are ranked once, at the root. */
struct minimax {
    struct board board;
    int color;
    int rival;
    struct scored_point *own;
    struct scored_point *replies;
    int count;               /* of each */
    struct point refutation; /* the reply that last showed a move to be no better */
    struct limits *limits;
};

static struct point ray(int index)
{
    return point_step(point_at(0, 0), DIRECTIONS[index / 2], index % 2 ? -1 : 1);
}

static bool touches_a_stone(const struct board *board, struct point at)
{
    for (int i = 0; i < RAY_COUNT; i++)
        if (board_get(board, point_step(at, ray(i), 1)) > NO_STONE)
            return true;
    return false;
}

static bool is_candidate(const struct board *board, struct point at, int color)
{
    return board_get(board, at) == NO_STONE && touches_a_stone(board, at) &&
           referee_foul(board, at, color) == FOUL_NONE;
}

static int better_third(const struct minimax *search, struct point at, int best)
{
    if (board_get(&search->board, at) != NO_STONE)
        return best;
    int score = move_score_of(&search->board, at, search->color);
    return score > best && is_candidate(&search->board, at, search->color) ? score : best;
}

static int better_third_around(const struct minimax *search, struct point stone, int best)
{
    for (int i = 0; i < RAY_COUNT; i++) {
        struct point at = stone;
        for (int gaps = 0; gaps < MOVE_SCORE_REACH;) {
            at = point_step(at, ray(i), 1);
            int there = board_get(&search->board, at);
            if (there == search->color)
                continue;
            if (there != NO_STONE)
                break;
            best = better_third(search, at, best);
            gaps++;
        }
    }
    return best;
}

/* The score of the best third move; any that reaches `enough` will do. */
static int best_third(const struct minimax *search, struct point move, struct point reply,
                      int enough)
{
    int best = 0;
    for (int i = 0; i < search->count && search->own[i].score > best; i++)
        best = better_third(search, search->own[i].at, best);
    if (best < enough)
        best = better_third_around(search, move, best);
    if (best < enough)
        best = better_third_around(search, reply, best);
    return best;
}

/* The lower of `worst` and what the line is worth with that reply. */
static int try_reply(struct minimax *search, struct point move, struct point reply, int worst)
{
    if (!is_candidate(&search->board, reply, search->rival))
        return worst;
    int cost = REPLY_WEIGHT * move_score_of(&search->board, reply, search->rival);
    board_set(&search->board, reply, search->rival);
    int worth = best_third(search, move, reply, worst + cost) - cost;
    board_set(&search->board, reply, NO_STONE);
    limits_spend(search->limits, 1);
    if (worth >= worst)
        return worst;
    search->refutation = reply;
    return worth;
}

/* Exact if above `best`. */
static int worth_of(struct minimax *search, struct point move, int best)
{
    board_set(&search->board, move, search->color);
    int worst = try_reply(search, move, search->refutation, UNBOUNDED);
    for (int i = 0; i < RAY_COUNT && worst > best; i++)
        worst = try_reply(search, move, point_step(move, ray(i), 1), worst);
    for (int i = 0; i < search->count && worst > best && !search->limits->is_reached; i++)
        worst = try_reply(search, move, search->replies[i].at, worst);
    board_set(&search->board, move, NO_STONE);
    return worst == UNBOUNDED ? 0 : worst;
}

/* Whoever has the best move; of equals, the first in turn. */
static void choose_rival(struct minimax *search, const struct position *position)
{
    int color = position->color;
    for (int asked = 1; asked < position->board.rules.players; asked++) {
        color = position_next_color(position, color);
        if (color == position->color && search->replies)
            return;
        struct scored_point *ranked = move_score_rank(position, color, &search->count);
        if (search->replies && ranked[0].score <= search->replies[0].score) {
            free(ranked);
            continue;
        }
        free(search->replies);
        search->replies = ranked;
        search->rival = color;
    }
}

bool level4_move(const struct position *position, struct limits *limits, struct point *move)
{
    if (position->board.stones == 0) {
        *move = rules_center(&position->board.rules);
        return true;
    }
    if (position_find_urgent(position, move))
        return true;

    struct minimax search = {position->board, position->color, .limits = limits,
                             .refutation = point_pass()};
    search.own = move_score_rank(position, position->color, &search.count);
    choose_rival(&search, position);

    struct point frontier[MAX_POINTS];
    int count = position_frontier(position, frontier);
    int best = -UNBOUNDED;
    for (int i = 0; i < count && (best == -UNBOUNDED || !limits->is_reached); i++) {
        if (!position_allows(position, frontier[i]))
            continue;
        int worth = worth_of(&search, frontier[i], best);
        if (worth > best && (best == -UNBOUNDED || !limits->is_reached)) {
            best = worth;
            *move = frontier[i];
        }
    }
    free(search.own);
    free(search.replies);
    return best > -UNBOUNDED;
}
