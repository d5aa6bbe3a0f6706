#include "server/engine/five/nnue.h"

#include <string.h>

static void prepare_row(struct nnue *nnue, const struct pattern_table *table, int pattern, int side)
{
    int parts[ROW_PARTS];
    weights_row_parts(table, pattern, nnue->rule, side, parts);
    int16_t sums[LANES] = {0};
    for (int part = 0; part < ROW_PARTS; part++) {
        const int16_t *values = nnue->weights->values + parts[part];
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] = (int16_t)(sums[lane] + values[lane]);
    }
    for (int lane = 0; lane < LANES; lane++)
        nnue->rows[pattern][side * LANES + lane] =
            (int16_t)(sums[lane] / (WEIGHT_ONE / FEATURE_ONE));
}

static void prepare_links(struct nnue_weight_pair *links, const int16_t *values, int inputs,
                          int outputs)
{
    for (int input = 0; input < inputs; input++) {
        for (int output = 0; output < outputs; output++)
            links[input / 2 * outputs + output].weights[input % 2] =
                values[input * outputs + output];
    }
}

static void prepare_bias(int32_t *bias, const int16_t *values, int outputs)
{
    for (int output = 0; output < outputs; output++)
        bias[output] = values[output] * FEATURE_ONE;
}

static void prepare_layers(struct nnue *nnue)
{
    const int16_t *values = nnue->weights->values;
    prepare_links(nnue->hidden_links, values + WEIGHTS_HIDDEN, ACCUMULATOR_LANES, UNITS);
    for (int side = 0; side < SIDE_COUNT; side++) {
        int role = (int)weights_role(nnue->rule, side);
        prepare_bias(nnue->hidden_bias[side], values + WEIGHTS_HIDDEN_BIAS + role * UNITS, UNITS);
    }
    prepare_links(nnue->deep_links, values + WEIGHTS_DEEP, UNITS, UNITS);
    prepare_bias(nnue->deep_bias, values + WEIGHTS_DEEP_BIAS, UNITS);
    prepare_links(nnue->query_links, values + WEIGHTS_QUERY, UNITS, LANES);
    prepare_bias(nnue->query_bias, values + WEIGHTS_QUERY_BIAS, LANES);
}

static void prepare_near(struct nnue *nnue, int moves_ago)
{
    const int16_t *values = nnue->weights->values + WEIGHTS_NEAR + moves_ago * NEAR_KINDS;
    memset(nnue->near[moves_ago], 0, sizeof nnue->near[moves_ago]);
    for (int dy = -NEAR_REACH; dy <= NEAR_REACH; dy++) {
        for (int dx = -NEAR_REACH; dx <= NEAR_REACH; dx++) {
            int score = values[weights_near_kind(dx, dy)] * POLICY_PER_LOGIT / WEIGHT_ONE;
            nnue->near[moves_ago][MAX_CELLS + dy * nnue->stride + dx] = (int16_t)score;
        }
    }
}

void nnue_prepare(struct nnue *nnue, const struct weights *weights, const struct grid *grid)
{
    if (nnue->weights == weights && nnue->rule == grid->rules.rule && nnue->stride == grid->stride)
        return;
    nnue->weights = weights;
    nnue->rule = grid->rules.rule;
    nnue->stride = grid->stride;
    nnue->kernels = nnue_avx2() ? nnue_avx2() : &NNUE_PORTABLE;

    for (int pattern = 0; pattern < grid->pattern_table.count; pattern++) {
        for (int side = 0; side < SIDE_COUNT; side++)
            prepare_row(nnue, &grid->pattern_table, pattern, side);
    }
    prepare_layers(nnue);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES; moves_ago++)
        prepare_near(nnue, moves_ago);
}

void nnue_load(const struct nnue *nnue, struct grid *grid, const struct board *board,
               struct nnue_accumulator *accumulator)
{
    *accumulator = (struct nnue_accumulator){{0}};
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        int color = board_get(board, grid_point(grid, cell));
        if (color != BLACK && color != WHITE)
            continue;
        grid_play(grid, cell, color - BLACK);
        nnue->kernels->update(nnue, &grid->moves[0], accumulator, accumulator);
        grid_commit(grid);
    }
}

int nnue_evaluate(const struct nnue *nnue, const struct nnue_accumulator *accumulator, int side,
                  struct nnue_layer *hidden)
{
    int32_t sum = nnue->kernels->evaluate(nnue, accumulator, side, hidden);
    int score = sum / (FEATURE_ONE * WEIGHT_ONE / SCORE_PER_LOGIT);
    if (score > NNUE_MAX_SCORE)
        return NNUE_MAX_SCORE;
    return score < -NNUE_MAX_SCORE ? -NNUE_MAX_SCORE : score;
}

void nnue_score_moves(const struct nnue *nnue, const struct grid *grid, int side,
                      const struct nnue_layer *hidden, const uint16_t *cells, int count,
                      int32_t *scores)
{
    struct nnue_query query;
    nnue->kernels->make_query(nnue, hidden, &query);
    nnue->kernels->score_moves(nnue, grid, side, &query, cells, count, scores);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES && moves_ago < grid->ply; moves_ago++) {
        int recent = grid->moves[grid->ply - 1 - moves_ago].cell;
        const int16_t *near = nnue->near[moves_ago] + MAX_CELLS - recent;
        for (int i = 0; i < count; i++)
            scores[i] += near[cells[i]];
    }
}
