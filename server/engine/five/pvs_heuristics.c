/* The guesses that steer the search: which moves deserve depth. */
#include "server/engine/five/pvs.h"
#include "server/engine/five/tuning.h"

#include <stdlib.h>

enum { HISTORY_MAX = 4096, LOG_ONE = 16, FACTOR_ONE = 256 };

void pvs_rank_moves(struct pvs *pvs, int count)
{
    struct pvs_frame *frame = pvs_frame(pvs);
    int side = pvs_side(pvs);
    nnue_score_moves(pvs->nnue, &pvs->nnue_state, &pvs->grid, side, pvs->cells, count, pvs->scores);
    for (int i = 0; i < count; i++) {
        int cell = pvs->cells[i];
        pvs->scores[i] += pvs->history[side][cell] * HISTORY_RANGE / HISTORY_MAX;
        pvs->scores[i] += cell == frame->killer ? KILLER_BONUS : 0;
    }
    picker_fill(&frame->picker, pvs->cells, pvs->scores, count);
}

/* The further history is from 0 the harder it is to push on, so it stays within HISTORY_MAX. */
static void push_history(int16_t *history, int step)
{
    *history = (int16_t)(*history + step - *history * abs(step) / HISTORY_MAX);
}

void pvs_update_history(struct pvs *pvs, int depth, int cell, const struct cell_list *others)
{
    int16_t *history = pvs->history[pvs_side(pvs)];
    int step = HISTORY_STEP * (depth > 0 ? depth + PLY : PLY) / (PLY / 4);
    step = step < HISTORY_MAX / 2 ? step : HISTORY_MAX / 2;
    pvs_frame(pvs)->killer = cell;
    push_history(&history[cell], step);
    for (int i = 0; i < others->count; i++)
        push_history(&history[others->cells[i]], -step);
}

bool pvs_is_late(int depth, int moves_tried, struct pick pick)
{
    depth = depth > 0 ? depth : 0;
    return moves_tried * PLY >= MOVE_LIMIT + MOVE_LIMIT_PER_PLY * depth / PLY ||
           pick.shortfall > SHORTFALL_LIMIT + SHORTFALL_LIMIT_PER_PLY * depth / PLY;
}

int pvs_cost(const struct pvs *pvs, const struct pvs_node *node, int cell)
{
    enum threat threat = pvs->grid.threats[cell][pvs_side(pvs)];
    if (threat >= THREAT_FOUR)
        return COST_OF_FOUR;
    if (node->faces_three)
        return COST_OF_ANSWER;
    return threat == THREAT_NONE ? COST_OF_QUIET_MOVE : COST_OF_THREE;
}

/* To base 2, in sixteenths, and straight between the powers. */
static int logarithm(int value)
{
    int whole = 31 - __builtin_clz((unsigned)value);
    return (whole - 1) * LOG_ONE + (value * LOG_ONE >> whole);
}

int pvs_reduction(const struct pvs_node *node, struct pick pick)
{
    if (node->moves_tried == 0 || node->depth < 2 * PLY)
        return 0;
    int lateness = logarithm(node->moves_tried + 1) * (logarithm(node->depth) - logarithm(PLY));
    int reduction = REDUCTION_BY_NUMBER * lateness * PLY / (LOG_ONE * LOG_ONE * FACTOR_ONE);
    reduction += REDUCTION_BY_SHORTFALL * pick.shortfall / FACTOR_ONE;
    reduction += node->expects_cut ? REDUCTION_EXPECTING_CUT : 0;
    reduction += node->beta - node->alpha == 1 ? REDUCTION_OFF_PV : 0;
    return reduction;
}
