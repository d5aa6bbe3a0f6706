#include "server/engine/levels/move_score.h"

#include <stdlib.h>

#include "common/base/memory.h"

/* Fills the point before the run (sense -1) or after it (+1), and joins the stones beyond. */
static bool grow(const struct board *board, struct run *run, int color, int sense)
{
    struct point end = point_step(run->start, run->direction, sense > 0 ? run->length : -1);
    if (board_get(board, end) != NO_STONE)
        return false;
    int added = 1;
    while (board_get(board, point_step(end, run->direction, sense * added)) == color)
        added++;
    run->length += added;
    if (sense < 0)
        run->start = point_step(run->start, run->direction, -added);
    return true;
}

static int winning_ends(const struct board *board, struct run run, int color)
{
    int count = 0;
    for (int sense = -1; sense <= 1; sense += 2) {
        struct run grown = run;
        count += grow(board, &grown, color, sense) && board_run_wins(board, grown, color);
    }
    return count;
}

static int move_score_of_run(const struct board *board, struct run run, int color)
{
    int ends = winning_ends(board, run, color);
    if (ends > 0)
        return ends == 2 ? MOVE_SCORE_OPEN_FOUR : MOVE_SCORE_THREAT;
    for (int sense = -1; sense <= 1; sense += 2) {
        struct run grown = run;
        if (grow(board, &grown, color, sense) && grown.length == board->rules.k - 1 &&
            winning_ends(board, grown, color) == 2)
            return MOVE_SCORE_THREAT;
    }
    return 0;
}

int move_score_of(const struct board *board, struct point at, int color)
{
    int score = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct run run = board_run(board, at, DIRECTIONS[i], color);
        if (board_run_wins(board, run, color))
            return MOVE_SCORE_FIVE;
        score += move_score_of_run(board, run, color);
        for (int sense = -1; sense <= 1; sense += 2)
            if (board_get(board, point_step(at, DIRECTIONS[i], sense)) == color)
                score += MOVE_SCORE_NEIGHBOUR;
    }
    return score;
}

static int compare_best_first(const void *first, const void *second)
{
    const struct scored_point *a = first;
    const struct scored_point *b = second;
    if (a->score != b->score)
        return b->score - a->score;
    return a->at.y != b->at.y ? a->at.y - b->at.y : a->at.x - b->at.x;
}

struct scored_point *move_score_rank(const struct position *position, int color, int *count)
{
    struct point frontier[MAX_POINTS];
    *count = position_frontier(position, frontier);
    struct scored_point *ranked = memory_alloc((size_t)*count, sizeof *ranked);
    for (int i = 0; i < *count; i++)
        ranked[i] =
            (struct scored_point){frontier[i], move_score_of(&position->board, frontier[i], color)};
    qsort(ranked, (size_t)*count, sizeof *ranked, compare_best_first);
    return ranked;
}
