#include "server/engine/five/nnue.h"

#include "common/base/number.h"

#include <string.h>

enum {
    MAX_INPUT = 8191,
    OUTPUT_ONE = FEATURE_ONE * WEIGHT_ONE,
    DOUBT_STEP = OUTPUT_ONE / DOUBT_STEPS_TO_DOUBLE,
    POLICY_DIVISOR = FEATURE_ONE * FEATURE_ONE / POLICY_PER_LOGIT,
    DULL_POINTS_AT_ONCE = 64,
};

static inline void describe(const struct nnue *nnue, const struct grid *grid, int cell,
                            struct nnue_point *point)
{
    weights_rows_of(grid, cell, point->rows);
    point->place = nnue->places[cell];
    point->cell = (uint16_t)cell;
}

/* Returns how many are sharp. The others fill the list from its end. */
static int list_points(const struct nnue *nnue, struct nnue_state *state, struct grid *grid)
{
    const struct grid_relevant *relevant = grid_relevant(grid);
    int count = state->count = relevant->count;
    int sharp_count = 0;
    for (int i = 0; i < count; i++) {
        int cell = relevant->cells[i];
        int is_sharp = grid_is_sharp(grid, cell);
        describe(nnue, grid, cell, &state->points[sharp_count + !is_sharp * (count - 1 - i)]);
        sharp_count += is_sharp;
    }
    return sharp_count;
}

static void find_inputs(const struct nnue *nnue, struct nnue_state *state, struct grid *grid,
                        int side, int16_t inputs[INPUTS])
{
    for (int i = 0, count = state->count; i < count; i++)
        memset(state->board.messages[state->points[i].place], 0, sizeof state->board.messages[0]);
    int sharp_count = list_points(nnue, state, grid);
    struct nnue_batch batch = {nnue->rows[side], state->points, state->count};
    uint16_t pooled[INPUTS];
    nnue->kernels->send(&batch, &state->board, pooled + INPUT_MESSAGES);
    batch.count = sharp_count;
    nnue->kernels->receive(&batch, &state->board, pooled, pooled + INPUT_PEAKS);
    for (int i = 0; i < INPUT_PEAKS; i++)
        inputs[i] = (int16_t)(pooled[i] / SUM_DIVISOR);
    for (int i = INPUT_PEAKS; i < INPUTS; i++)
        inputs[i] = nnue_within(pooled[i] / PEAK_DIVISOR, MAX_INPUT);
}

static void activate(const int32_t *restrict sums, int16_t *restrict units)
{
    for (int unit = 0; unit < UNITS; unit++) {
        int16_t value = nnue_within(sums[unit] / WEIGHT_ONE, MAX_INPUT);
        int16_t leak = (int16_t)(value / LEAK_DIVISOR);
        units[unit] = (int16_t)(value > leak ? value : leak);
    }
}

static int32_t output_of(const int16_t *units, const int16_t *weights)
{
    int32_t sum = 0;
    for (int unit = 0; unit < 2 * UNITS; unit++)
        sum += units[unit] * weights[unit];
    return sum;
}

int nnue_evaluate(const struct nnue *nnue, struct nnue_state *state, struct grid *grid, int side)
{
    const struct nnue_head *head = state->head = &nnue->heads[side][threat_tension(grid, side)];
    int16_t inputs[INPUTS];
    int32_t sums[UNITS];
    state->key = grid_key(grid, side);
    find_inputs(nnue, state, grid, side, inputs);
    nnue->kernels->multiply(head->hidden_pairs, head->hidden_bias, inputs, INPUTS, sums, UNITS);
    activate(sums, state->units);
    nnue->kernels->multiply(head->deep_pairs, head->deep_bias, state->units, UNITS, sums, UNITS);
    activate(sums, state->units + UNITS);

    int32_t doubt = output_of(state->units, head->doubt_weights) + USUAL_DOUBT_STEPS * DOUBT_STEP;
    state->doubt = (int)number_clamp((doubt + DOUBT_STEP / 2) / DOUBT_STEP, 0, NNUE_MAX_DOUBT);
    int32_t logit = output_of(state->units, head->score_weights);
    return nnue_within(logit / (OUTPUT_ONE / SCORE_PER_LOGIT), NNUE_MAX_SCORE);
}

/* The score did without the features of a point that is not sharp, but it can still be a move. */
static void add_features(const struct nnue *nnue, struct nnue_state *state, const struct grid *grid,
                         int side, const uint16_t *cells, int count)
{
    for (int next = 0; next < count;) {
        struct nnue_point points[DULL_POINTS_AT_ONCE];
        int dull_count = 0;
        for (; next < count && dull_count < DULL_POINTS_AT_ONCE; next++) {
            points[dull_count].cell = cells[next];
            dull_count += !grid_is_sharp(grid, cells[next]);
        }
        for (int i = 0; i < dull_count; i++)
            describe(nnue, grid, points[i].cell, &points[i]);
        uint16_t unused[2][FEATURES];
        nnue->kernels->receive(&(struct nnue_batch){nnue->rows[side], points, dull_count},
                               &state->board, unused[0], unused[1]);
    }
}

static void find_query(const struct nnue *nnue, const struct nnue_state *state,
                       int16_t query[FEATURES])
{
    int32_t sums[FEATURES];
    nnue->kernels->multiply(state->head->query_pairs, state->head->query_bias, state->units, UNITS,
                            sums, FEATURES);
    for (int lane = 0; lane < FEATURES; lane++)
        query[lane] = nnue_within(sums[lane] / WEIGHT_ONE, MAX_INPUT);
}

void nnue_score_moves(const struct nnue *nnue, struct nnue_state *state, struct grid *grid,
                      int side, const uint16_t *cells, int count, int32_t *scores)
{
    if (state->key != grid_key(grid, side))
        nnue_evaluate(nnue, state, grid, side);
    add_features(nnue, state, grid, side, cells, count);
    int16_t query[FEATURES];
    find_query(nnue, state, query);
    nnue->kernels->match(&state->board, query, cells, count, scores);
    for (int i = 0; i < count; i++)
        scores[i] = nnue_within(scores[i] / POLICY_DIVISOR, INT16_MAX);
}

void nnue_add_nearness(const struct nnue *nnue, const struct grid *grid, const uint16_t *cells,
                       int count, int32_t *scores)
{
    for (int moves_ago = 0; moves_ago < RECENT_MOVES && moves_ago < grid->ply; moves_ago++) {
        int recent = grid->moves[grid->ply - 1 - moves_ago].cell;
        const int16_t *near = nnue->near[moves_ago] + MAX_CELLS - recent;
        for (int i = 0; i < count; i++)
            scores[i] += near[cells[i]];
    }
}
