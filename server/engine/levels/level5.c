#include "server/engine/levels/level5.h"

#include <stdlib.h>

#include "server/engine/levels/level4.h"
#include "server/engine/levels/move_score.h"

enum { NODES_PER_SOLVE = 6400, MAX_OTHER_DEFENCES = 16 };

struct level5 {
    struct search *search;
    const struct position *position;
    const struct limits *limits;
    enum attack attack;
};

static bool sees_win(const struct level5 *level5, const struct position *position,
                     struct variation *win)
{
    struct limits limits = limits_share(level5->limits, 1, NODES_PER_SOLVE);
    return search_threats(level5->search, position, level5->attack, &limits, win) == FINDING_WIN;
}

/* A four of one's own proves nothing until it has been blocked. */
static bool defends(const struct level5 *level5, struct point move)
{
    if (!position_allows(level5->position, move) || limits_is_late(level5->limits))
        return false;
    struct position after = *level5->position;
    position_play(&after, move);
    struct point block;
    if (position_find_win(&after, level5->position->color, &block)) {
        if (!position_allows(&after, block))
            return true;
        board_set(&after.board, block, after.color);
    }
    struct variation win;
    return board_empty_points(&after.board) == 0 || !sees_win(level5, &after, &win);
}

/* The points of the opponent's line are the likeliest, and then those that it likes best. */
static bool find_defence(const struct level5 *level5, const struct variation *danger, int rival,
                         struct point *move)
{
    for (int i = 0; i < danger->length; i++) {
        if (defends(level5, danger->moves[i])) {
            *move = danger->moves[i];
            return true;
        }
    }
    int count;
    struct scored_point *ranked = move_score_rank(level5->position, rival, &count);
    bool found = false;
    for (int i = 0; !found && i < count && i < MAX_OTHER_DEFENCES; i++) {
        found = defends(level5, ranked[i].at);
        if (found)
            *move = ranked[i].at;
    }
    free(ranked);
    return found;
}

/* Leaves a move that is safe already. False if the opponent's win cannot be stopped. */
static bool make_safe(const struct level5 *level5, struct point *move)
{
    struct position passed = *level5->position;
    position_play(&passed, point_pass());
    struct variation danger;
    return !sees_win(level5, &passed, &danger) || defends(level5, *move) ||
           find_defence(level5, &danger, passed.color, move);
}

bool level5_move(struct search *search, const struct position *position, struct limits *limits,
                 struct point *move)
{
    if (position_find_urgent(position, move))
        return true;
    struct level5 level5 = {search, position, limits, ATTACK_BY_THREES_AND_FOURS};
    struct variation win;
    if (sees_win(&level5, position, &win)) {
        *move = win.moves[0];
        return true;
    }
    if (!level4_move(position, limits, move))
        return false;
    if (!make_safe(&level5, move)) {
        level5.attack = ATTACK_BY_FOURS;
        make_safe(&level5, move);
    }
    return true;
}
