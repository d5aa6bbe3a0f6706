/* Lays the weights out as the inner loops want them. */
#include "server/engine/five/nnue.h"

#include <string.h>

enum { MAX_ROW = INT16_MAX / POINT_ROWS };

static void add_up(const struct weights *weights, struct parts parts, int16_t *restrict sums,
                   int count)
{
    memset(sums, 0, (size_t)count * sizeof sums[0]);
    for (int part = 0; part < parts.count; part++) {
        const int16_t *values = weights->values + parts.starts[part];
        for (int i = 0; i < count; i++)
            sums[i] = (int16_t)(sums[i] + values[i]);
    }
}

static void prepare_row(struct nnue_row *row, const struct weights *weights, struct parts parts)
{
    int16_t sums[ROW_LANES];
    add_up(weights, parts, sums, ROW_LANES);
    for (int lane = 0; lane < ROW_MESSAGES; lane++)
        row->lanes[lane] = (int16_t)(sums[lane] / (WEIGHT_ONE / FEATURE_ONE));
    for (int lane = ROW_MESSAGES; lane < ROW_GATES; lane++)
        row->lanes[lane] = nnue_within(sums[lane] * (MESSAGE_ONE / WEIGHT_ONE), MAX_ROW);
    for (int lane = ROW_GATES; lane < ROW_LANES; lane++)
        row->lanes[lane] = nnue_within(sums[lane] * (GATE_ONE / WEIGHT_ONE), INT16_MAX);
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

static void prepare_head(struct nnue_head *head, const struct weights *weights, struct parts parts)
{
    int16_t values[HEAD_WEIGHTS];
    add_up(weights, parts, values, HEAD_WEIGHTS);
    for (int i = 0; i < HEAD_WEIGHTS; i++)
        values[i] = nnue_within(values[i], WEIGHT_MAX);
    prepare_pairs(head->hidden_pairs, values + HEAD_HIDDEN, INPUTS, UNITS);
    prepare_bias(head->hidden_bias, values + HEAD_HIDDEN_BIAS, UNITS);
    prepare_pairs(head->deep_pairs, values + HEAD_DEEP, UNITS, UNITS);
    prepare_bias(head->deep_bias, values + HEAD_DEEP_BIAS, UNITS);
    prepare_pairs(head->query_pairs, values + HEAD_QUERY, UNITS, FEATURES);
    prepare_bias(head->query_bias, values + HEAD_QUERY_BIAS, FEATURES);
    memcpy(head->score_weights, values + HEAD_SCORE, sizeof head->score_weights);
    memcpy(head->doubt_weights, values + HEAD_DOUBT, sizeof head->doubt_weights);
}

static void prepare_side(struct nnue *nnue, const struct weights *weights,
                         const struct pattern_table *table, int side)
{
    for (int row = 0; row < ROW_COUNT; row++) {
        if (row < table->count || row >= ROWS_COMBINATION)
            prepare_row(&nnue->rows[side][row], weights,
                        weights_row_parts(table, row, nnue->rule, side));
    }
    for (int tension = 0; tension < TENSION_COUNT; tension++)
        prepare_head(&nnue->heads[side][tension], weights,
                     weights_head_parts(tension, nnue->rule, side));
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
    for (int side = 0; side < SIDE_COUNT; side++)
        prepare_side(nnue, weights, &grid->pattern_table, side);
    for (int cell = 1; cell < MAX_SIDE * grid->stride; cell++)
        nnue->places[cell] = nnue_place(grid_point(grid, cell));
    for (int moves_ago = 0; moves_ago < RECENT_MOVES; moves_ago++)
        prepare_near(nnue, weights->values, moves_ago);
}
