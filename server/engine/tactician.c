#include "server/engine/tactician.h"

#include <stdlib.h>

#include "server/engine/merit.h"
#include "server/engine/minimax.h"

enum { NODES_PER_QUESTION = 8000, MAX_OTHER_DEFENCES = 16 };

struct tactician {
    struct search *search;
    const struct position *position;
    const struct budget *budget;
    enum attack attack;
};

static bool sees_win(const struct tactician *tactician, const struct position *position,
                     struct variation *win)
{
    struct budget budget = budget_share(tactician->budget, 1, NODES_PER_QUESTION);
    return search_threats(tactician->search, position, tactician->attack, &budget, win) ==
           FINDING_WIN;
}

/* A four of one's own proves nothing until it has been blocked. */
static bool defends(const struct tactician *tactician, struct point move)
{
    if (!position_allows(tactician->position, move) || budget_is_late(tactician->budget))
        return false;
    struct position after = *tactician->position;
    position_play(&after, move);
    struct point block;
    if (position_find_win(&after, tactician->position->color, &block)) {
        if (!position_allows(&after, block))
            return true;
        board_set(&after.board, block, after.color);
    }
    struct variation win;
    return board_empty_points(&after.board) == 0 || !sees_win(tactician, &after, &win);
}

/* The points of the opponent's line are the likeliest, and then those that it likes best. */
static bool find_defence(const struct tactician *tactician, const struct variation *danger,
                         int rival, struct point *move)
{
    for (int i = 0; i < danger->length; i++) {
        if (defends(tactician, danger->moves[i])) {
            *move = danger->moves[i];
            return true;
        }
    }
    int count;
    struct rated_point *ranked = merit_rank(tactician->position, rival, &count);
    bool found = false;
    for (int i = 0; !found && i < count && i < MAX_OTHER_DEFENCES; i++) {
        found = defends(tactician, ranked[i].at);
        if (found)
            *move = ranked[i].at;
    }
    free(ranked);
    return found;
}

/* Leaves a move that is safe already. False if the opponent's win cannot be stopped. */
static bool make_safe(const struct tactician *tactician, struct point *move)
{
    struct position passed = *tactician->position;
    position_play(&passed, point_pass());
    struct variation danger;
    return !sees_win(tactician, &passed, &danger) || defends(tactician, *move) ||
           find_defence(tactician, &danger, passed.color, move);
}

bool tactician_move(struct search *search, const struct position *position, struct budget *budget,
                    struct point *move)
{
    if (position_find_urgent(position, move))
        return true;
    struct tactician tactician = {search, position, budget, ATTACK_BY_THREES_AND_FOURS};
    struct variation win;
    if (sees_win(&tactician, position, &win)) {
        *move = win.moves[0];
        return true;
    }
    if (!minimax_move(position, budget, move))
        return false;
    if (!make_safe(&tactician, move)) {
        tactician.attack = ATTACK_BY_FOURS;
        make_safe(&tactician, move);
    }
    return true;
}
