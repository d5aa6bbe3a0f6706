#include "server/engine/five/network.h"

#include <string.h>

static void prepare_row(struct network *network, const struct pattern_table *table, int pattern,
                        int side)
{
    int parts[ROW_PARTS];
    weights_row_parts(table, pattern, network->rule, side, parts);
    int16_t sums[LANES] = {0};
    for (int part = 0; part < ROW_PARTS; part++) {
        const int16_t *values = network->weights->values + parts[part];
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] = (int16_t)(sums[lane] + values[lane]);
    }
    for (int lane = 0; lane < LANES; lane++)
        network->rows[pattern][side * LANES + lane] =
            (int16_t)(sums[lane] / (WEIGHT_ONE / FEATURE_ONE));
}

static void prepare_links(struct network_link *links, const int16_t *values, int inputs,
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

static void prepare_layers(struct network *network)
{
    const int16_t *values = network->weights->values;
    prepare_links(network->hidden_links, values + WEIGHTS_HIDDEN, POOL_LANES, UNITS);
    for (int side = 0; side < SIDE_COUNT; side++) {
        int role = (int)weights_role(network->rule, side);
        prepare_bias(network->hidden_bias[side], values + WEIGHTS_HIDDEN_BIAS + role * UNITS,
                     UNITS);
    }
    prepare_links(network->deep_links, values + WEIGHTS_DEEP, UNITS, UNITS);
    prepare_bias(network->deep_bias, values + WEIGHTS_DEEP_BIAS, UNITS);
    prepare_links(network->query_links, values + WEIGHTS_QUERY, UNITS, LANES);
    prepare_bias(network->query_bias, values + WEIGHTS_QUERY_BIAS, LANES);
}

static void prepare_near(struct network *network, int moves_ago)
{
    const int16_t *values = network->weights->values + WEIGHTS_NEAR + moves_ago * NEAR_KINDS;
    memset(network->near[moves_ago], 0, sizeof network->near[moves_ago]);
    for (int dy = -NEAR_REACH; dy <= NEAR_REACH; dy++) {
        for (int dx = -NEAR_REACH; dx <= NEAR_REACH; dx++) {
            int score = values[weights_near_kind(dx, dy)] * MOVE_SCORE_PER_LOGIT / WEIGHT_ONE;
            network->near[moves_ago][MAX_CELLS + dy * network->stride + dx] = (int16_t)score;
        }
    }
}

void network_prepare(struct network *network, const struct weights *weights,
                     const struct grid *grid)
{
    if (network->weights == weights && network->rule == grid->rules.rule &&
        network->stride == grid->stride)
        return;
    network->weights = weights;
    network->rule = grid->rules.rule;
    network->stride = grid->stride;
    network->kernels = network_avx2() ? network_avx2() : &NETWORK_PORTABLE;

    for (int pattern = 0; pattern < grid->pattern_table.count; pattern++) {
        for (int side = 0; side < SIDE_COUNT; side++)
            prepare_row(network, &grid->pattern_table, pattern, side);
    }
    prepare_layers(network);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES; moves_ago++)
        prepare_near(network, moves_ago);
}

void network_load(const struct network *network, struct grid *grid, const struct board *board,
                  struct network_pool *pool)
{
    *pool = (struct network_pool){{0}};
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        int color = board_get(board, grid_point(grid, cell));
        if (color != BLACK && color != WHITE)
            continue;
        grid_play(grid, cell, color - BLACK);
        network->kernels->follow(network, &grid->moves[0], pool, pool);
        grid_settle(grid);
    }
}

int network_evaluate(const struct network *network, const struct network_pool *pool, int side,
                     struct network_layer *hidden)
{
    int32_t sum = network->kernels->judge(network, pool, side, hidden);
    int score = sum / (FEATURE_ONE * WEIGHT_ONE / SCORE_PER_LOGIT);
    if (score > NETWORK_MAX_SCORE)
        return NETWORK_MAX_SCORE;
    return score < -NETWORK_MAX_SCORE ? -NETWORK_MAX_SCORE : score;
}

void network_score_moves(const struct network *network, const struct grid *grid, int side,
                         const struct network_layer *hidden, const uint16_t *cells, int count,
                         int32_t *scores)
{
    struct network_query query;
    network->kernels->ask(network, hidden, &query);
    network->kernels->match(network, grid, side, &query, cells, count, scores);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES && moves_ago < grid->ply; moves_ago++) {
        int recent = grid->moves[grid->ply - 1 - moves_ago].cell;
        const int16_t *near = network->near[moves_ago] + MAX_CELLS - recent;
        for (int i = 0; i < count; i++)
            scores[i] += near[cells[i]];
    }
}
