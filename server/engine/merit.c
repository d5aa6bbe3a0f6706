#include "server/engine/merit.h"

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

static int merit_of_run(const struct board *board, struct run run, int color)
{
    int ends = winning_ends(board, run, color);
    if (ends > 0)
        return ends == 2 ? MERIT_OPEN_FOUR : MERIT_THREAT;
    for (int sense = -1; sense <= 1; sense += 2) {
        struct run grown = run;
        if (grow(board, &grown, color, sense) && grown.length == board->rules.k - 1 &&
            winning_ends(board, grown, color) == 2)
            return MERIT_THREAT;
    }
    return 0;
}

int merit_of(const struct board *board, struct point at, int color)
{
    int merit = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct run run = board_run(board, at, DIRECTIONS[i], color);
        if (board_run_wins(board, run, color))
            return MERIT_FIVE;
        merit += merit_of_run(board, run, color);
        for (int sense = -1; sense <= 1; sense += 2)
            if (board_get(board, point_step(at, DIRECTIONS[i], sense)) == color)
                merit += MERIT_NEIGHBOUR;
    }
    return merit;
}

static int compare_best_first(const void *first, const void *second)
{
    const struct rated_point *a = first;
    const struct rated_point *b = second;
    if (a->merit != b->merit)
        return b->merit - a->merit;
    return a->at.y != b->at.y ? a->at.y - b->at.y : a->at.x - b->at.x;
}

struct rated_point *merit_rank(const struct position *position, int color, int *count)
{
    struct point frontier[MAX_POINTS];
    *count = position_frontier(position, frontier);
    struct rated_point *ranked = memory_alloc((size_t)*count, sizeof *ranked);
    for (int i = 0; i < *count; i++)
        ranked[i] =
            (struct rated_point){frontier[i], merit_of(&position->board, frontier[i], color)};
    qsort(ranked, (size_t)*count, sizeof *ranked, compare_best_first);
    return ranked;
}
