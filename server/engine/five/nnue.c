#include "server/engine/five/nnue.h"

#include "server/engine/five/candidates.h"

#include <string.h>

enum {
    MAX_ROW = INT16_MAX / DIRECTION_COUNT,
    MAX_INPUT = 8191,
    POLICY_DIVISOR = FEATURE_ONE * FEATURE_ONE / POLICY_PER_LOGIT,
};

static int16_t within(int value, int most)
{
    value = value < most ? value : most;
    return (int16_t)(value > -most ? value : -most);
}

static void prepare_row(struct nnue_row *row, const struct weights *weights,
                        const int parts[ROW_PARTS])
{
    int16_t sums[ROW_LANES] = {0};
    for (int part = 0; part < ROW_PARTS; part++) {
        for (int lane = 0; lane < ROW_LANES; lane++)
            sums[lane] = (int16_t)(sums[lane] + weights->values[parts[part] + lane]);
    }
    for (int lane = 0; lane < ROW_GATES; lane++)
        row->lanes[lane] = (int16_t)(sums[lane] / (WEIGHT_ONE / FEATURE_ONE));
    for (int lane = ROW_GATES; lane < ROW_MESSAGES; lane++)
        row->lanes[lane] = within(sums[lane] * (GATE_ONE / WEIGHT_ONE), INT16_MAX);
    for (int lane = ROW_MESSAGES; lane < ROW_LANES; lane++)
        row->lanes[lane] = within(sums[lane] * (MESSAGE_ONE / WEIGHT_ONE), MAX_ROW);
}

static void prepare_pairs(struct nnue_weight_pair *pairs, const int16_t *values, int inputs,
                          int outputs)
{
    for (int input = 0; input < inputs; input++) {
        for (int output = 0; output < outputs; output++)
            pairs[input / 2 * outputs + output].weights[input % 2] =
                values[input * outputs + output];
    }
}

static void prepare_bias(int32_t *bias, const int16_t *values, int outputs)
{
    for (int output = 0; output < outputs; output++)
        bias[output] = values[output] * FEATURE_ONE;
}

static void prepare_layers(struct nnue *nnue, const int16_t *values)
{
    prepare_pairs(nnue->hidden_pairs, values + WEIGHTS_HIDDEN, INPUTS, UNITS);
    for (int side = 0; side < SIDE_COUNT; side++) {
        int role = (int)weights_role(nnue->rule, side);
        prepare_bias(nnue->hidden_bias[side], values + WEIGHTS_HIDDEN_BIAS + role * UNITS, UNITS);
    }
    prepare_pairs(nnue->deep_pairs, values + WEIGHTS_DEEP, UNITS, UNITS);
    prepare_bias(nnue->deep_bias, values + WEIGHTS_DEEP_BIAS, UNITS);
    prepare_pairs(nnue->query_pairs, values + WEIGHTS_QUERY, UNITS, FEATURES);
    prepare_bias(nnue->query_bias, values + WEIGHTS_QUERY_BIAS, FEATURES);
    memcpy(nnue->score_weights, values + WEIGHTS_SCORE, sizeof nnue->score_weights);
}

static void prepare_near(struct nnue *nnue, const int16_t *values, int moves_ago)
{
    values += WEIGHTS_NEAR + moves_ago * NEAR_KINDS;
    memset(nnue->near[moves_ago], 0, sizeof nnue->near[moves_ago]);
    for (int dy = -NEAR_REACH; dy <= NEAR_REACH; dy++) {
        for (int dx = -NEAR_REACH; dx <= NEAR_REACH; dx++) {
            int score = values[weights_near_kind(dx, dy)] * POLICY_PER_LOGIT / WEIGHT_ONE;
            nnue->near[moves_ago][MAX_CELLS + dy * nnue->stride + dx] = (int16_t)score;
        }
    }
}

static const struct nnue_kernels *fastest_kernels(void)
{
    if (nnue_avx2())
        return nnue_avx2();
    return nnue_neon() ? nnue_neon() : &NNUE_PORTABLE;
}

void nnue_prepare(struct nnue *nnue, const struct weights *weights, const struct grid *grid)
{
    if (nnue->rule == grid->rules.rule && nnue->stride == grid->stride)
        return;
    nnue->rule = grid->rules.rule;
    nnue->stride = grid->stride;
    nnue->kernels = fastest_kernels();
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int pattern = 0; pattern < grid->pattern_table.count; pattern++) {
            int parts[ROW_PARTS];
            weights_row_parts(&grid->pattern_table, pattern, nnue->rule, side, parts);
            prepare_row(&nnue->rows[side][pattern], weights, parts);
        }
    }
    for (int cell = 1; cell < MAX_SIDE * grid->stride; cell++)
        nnue->places[cell] = nnue_place(grid_point(grid, cell));
    prepare_layers(nnue, weights->values);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES; moves_ago++)
        prepare_near(nnue, weights->values, moves_ago);
}

static void find_inputs(const struct nnue *nnue, struct nnue_state *state, struct grid *grid,
                        int side, int16_t inputs[INPUTS])
{
    for (int i = 0, count = state->count; i < count; i++)
        memset(state->points.messages[state->places[i]], 0, sizeof state->points.messages[0]);
    uint16_t cells[MAX_CELLS];
    int count = state->count = candidates_relevant(grid, cells);
    for (int i = 0; i < count; i++)
        state->places[i] = nnue->places[cells[i]];
    struct nnue_batch batch = {nnue->rows[side], grid->patterns, nnue->places, cells, count};
    uint16_t pooled[INPUTS];
    nnue->kernels->send(&batch, &state->points, pooled + INPUT_MESSAGES);
    nnue->kernels->receive(&batch, &state->points, pooled, pooled + INPUT_PEAKS);
    for (int i = 0; i < INPUT_PEAKS; i++)
        inputs[i] = (int16_t)(pooled[i] / SUM_DIVISOR);
    for (int i = INPUT_PEAKS; i < INPUTS; i++)
        inputs[i] = within(pooled[i] / PEAK_DIVISOR, MAX_INPUT);
}

/* Turns a layer's sums into its units, and returns its share of the score. */
static int32_t activate(const int32_t *restrict sums, const int16_t *restrict weights,
                        int16_t *restrict units)
{
    int32_t share = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        int16_t value = within(sums[unit] / WEIGHT_ONE, MAX_INPUT);
        int16_t leak = (int16_t)(value / LEAK_DIVISOR);
        units[unit] = (int16_t)(value > leak ? value : leak);
        share += units[unit] * weights[unit];
    }
    return share;
}

int nnue_evaluate(const struct nnue *nnue, struct nnue_state *state, struct grid *grid, int side)
{
    int16_t inputs[INPUTS];
    int32_t sums[UNITS];
    int16_t deep[UNITS];
    state->key = grid_key(grid, side);
    find_inputs(nnue, state, grid, side, inputs);
    nnue->kernels->multiply(nnue->hidden_pairs, nnue->hidden_bias[side], inputs, INPUTS, sums,
                            UNITS);
    int32_t logit = activate(sums, nnue->score_weights, state->hidden);
    nnue->kernels->multiply(nnue->deep_pairs, nnue->deep_bias, state->hidden, UNITS, sums, UNITS);
    logit += activate(sums, nnue->score_weights + UNITS, deep);
    return within(logit / (FEATURE_ONE * WEIGHT_ONE / SCORE_PER_LOGIT), NNUE_MAX_SCORE);
}

/* A point that is not relevant adds nothing to the score, but it can still be a move. */
static void add_features(const struct nnue *nnue, struct nnue_state *state, const struct grid *grid,
                         int side, const uint16_t *cells, int count)
{
    for (int i = 0; i < count; i++) {
        if (shape_is_relevant(grid->shapes[cells[i]]))
            continue;
        struct nnue_batch batch = {nnue->rows[side], grid->patterns, nnue->places, &cells[i], 1};
        uint16_t unused[2][FEATURES];
        nnue->kernels->receive(&batch, &state->points, unused[0], unused[1]);
    }
}

static void find_query(const struct nnue *nnue, const struct nnue_state *state,
                       int16_t query[FEATURES])
{
    int32_t sums[FEATURES];
    nnue->kernels->multiply(nnue->query_pairs, nnue->query_bias, state->hidden, UNITS, sums,
                            FEATURES);
    for (int lane = 0; lane < FEATURES; lane++)
        query[lane] = within(sums[lane] / WEIGHT_ONE, MAX_INPUT);
}

void nnue_score_moves(const struct nnue *nnue, struct nnue_state *state, struct grid *grid,
                      int side, const uint16_t *cells, int count, int32_t *scores)
{
    if (state->key != grid_key(grid, side))
        nnue_evaluate(nnue, state, grid, side);
    add_features(nnue, state, grid, side, cells, count);
    int16_t query[FEATURES];
    find_query(nnue, state, query);
    nnue->kernels->match(&state->points, query, cells, count, scores);
    for (int i = 0; i < count; i++)
        scores[i] /= POLICY_DIVISOR;
    for (int moves_ago = 0; moves_ago < RECENT_MOVES && moves_ago < grid->ply; moves_ago++) {
        int recent = grid->moves[grid->ply - 1 - moves_ago].cell;
        const int16_t *near = nnue->near[moves_ago] + MAX_CELLS - recent;
        for (int i = 0; i < count; i++)
            scores[i] += near[cells[i]];
    }
}
