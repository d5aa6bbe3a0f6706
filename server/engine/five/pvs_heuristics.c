/* The guesses that steer the search: which moves deserve depth. */
#include "common/base/memory.h"
#include "server/engine/five/candidates.h"
#include "server/engine/five/pvs.h"
#include "server/engine/five/tuning.h"

#include <stdlib.h>
#include <string.h>

enum {
    HISTORY_MAX = 4096,
    CORRECTION_ONE = 16,
    CORRECTION_SHARES = 64,
    MOST_SHARES = 16,
    LOG_ONE = 16,
    FACTOR_ONE = 256
};

static void ask_network(struct pvs *pvs, int count)
{
    nnue_score_moves(pvs->nnue, &pvs->nnue_state, &pvs->grid, pvs_side(pvs), pvs->cells, count,
                     pvs->scores);
}

static void recall_or_ask_network(struct pvs *pvs, int count)
{
    uint64_t key = grid_key(&pvs->grid, pvs_side(pvs));
    struct pvs_ranking *ranking = &pvs->rankings[key % PVS_RANKINGS];
    if (ranking->key == key && count <= COUNT_OF(ranking->scores)) {
        for (int i = 0; i < count; i++)
            pvs->scores[i] = ranking->scores[i];
        return;
    }
    ask_network(pvs, count);
    if (count > COUNT_OF(ranking->scores))
        return;
    ranking->key = key;
    for (int i = 0; i < count; i++)
        ranking->scores[i] = (int16_t)pvs->scores[i];
}

static void fill_picker(struct pvs *pvs, int count)
{
    const int16_t *history = pvs->history[pvs_side(pvs)];
    nnue_add_nearness(pvs->nnue, &pvs->grid, pvs->cells, count, pvs->scores);
    for (int i = 0; i < count; i++)
        pvs->scores[i] += history[pvs->cells[i]] * HISTORY_RANGE / HISTORY_MAX;
    picker_fill(&pvs_frame(pvs)->picker, pvs->cells, pvs->scores, count);
}

void pvs_rank_moves(struct pvs *pvs, int count)
{
    ask_network(pvs, count);
    fill_picker(pvs, count);
}

void pvs_rank_candidates(struct pvs *pvs, enum danger danger)
{
    int count = danger == DANGER_THREE
                    ? candidates_against_three(&pvs->grid, pvs_side(pvs), pvs->cells)
                    : candidates_relevant(&pvs->grid, pvs->cells);
    recall_or_ask_network(pvs, count);
    fill_picker(pvs, count);
}

void pvs_fade_history(struct pvs *pvs)
{
    if (tt_is_fresh(pvs->tt)) {
        memset(pvs->history, 0, sizeof pvs->history);
        memset(pvs->corrections, 0, sizeof pvs->corrections);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int cell = 0; cell < pvs->grid.cell_limit; cell++)
            pvs->history[side][cell] /= 2;
    }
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
    push_history(&history[cell], step);
    for (int i = 0; i < others->count; i++)
        push_history(&history[others->cells[i]], -step);
}

static int16_t *correction_of(struct pvs *pvs)
{
    return &pvs->corrections[pvs_side(pvs)][pvs->grid.moves[pvs->grid.ply - 1].cell];
}

int pvs_correction(struct pvs *pvs)
{
    return *correction_of(pvs) * CORRECTION_PERCENT / (CORRECTION_ONE * PERCENT);
}

/* A running mean, in which a deeper search has more shares. */
void pvs_update_correction(struct pvs *pvs, int depth, int error)
{
    int16_t *mean = correction_of(pvs);
    int shares = depth > 0 ? 2 + depth / (PLY / 2) : 1;
    shares = shares < MOST_SHARES ? shares : MOST_SHARES;
    int step = nnue_within(error, CORRECTION_LIMIT) * CORRECTION_ONE - *mean;
    *mean = (int16_t)(*mean + step * shares / CORRECTION_SHARES);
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
    if (node->danger == DANGER_THREE)
        return COST_OF_ANSWER;
    if (threat != THREAT_NONE)
        return COST_OF_THREE;
    if (node->danger == DANGER_FORK)
        return COST_OF_PARRY;
    return COST_OF_QUIET_MOVE - (node->doubt - USUAL_DOUBT_STEPS) * COST_BY_DOUBT / PLY;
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
