#include "server/engine/five/network.h"

#include <string.h>

static void prepare_rows(struct network *network, int side)
{
    const int16_t *values = network->weights->values;
    for (int pair = 0; pair < SHAPE_PAIRS; pair++) {
        int parts[ROW_PARTS];
        weights_row_parts(weights_role(network->rule, side), side, pair, parts);
        for (int lane = 0; lane < LANES; lane++) {
            int sum = 0;
            for (int part = 0; part < ROW_PARTS; part++)
                sum += values[parts[part] + lane];
            network->rows[pair][side * LANES + lane] = (int16_t)(sum * FEATURE_ONE / WEIGHT_ONE);
        }
    }
}

static void prepare_links(struct network_links *links, const int16_t *values, int inputs)
{
    for (int input = 0; input < inputs; input++) {
        for (int lane = 0; lane < LANES; lane++)
            links[input / 2].lanes[lane][input % 2] = values[input * LANES + lane];
    }
}

static void prepare_bias(int32_t *bias, const int16_t *values)
{
    for (int lane = 0; lane < LANES; lane++)
        bias[lane] = values[lane] * FEATURE_ONE;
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

    for (int side = 0; side < SIDE_COUNT; side++) {
        int role = (int)weights_role(network->rule, side);
        prepare_rows(network, side);
        prepare_bias(network->hidden_bias[side],
                     weights->values + WEIGHTS_HIDDEN_BIAS + role * LANES);
    }
    prepare_links(network->hidden_links, weights->values + WEIGHTS_HIDDEN, POOL_LANES);
    prepare_links(network->query_links, weights->values + WEIGHTS_QUERY, LANES);
    prepare_bias(network->query_bias, weights->values + WEIGHTS_QUERY_BIAS);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES; moves_ago++)
        prepare_near(network, moves_ago);
}

void network_load(struct network *network, const struct weights *weights, struct grid *grid,
                  const struct board *board, struct network_pool *pool)
{
    grid_clear(grid, &board->rules);
    network_prepare(network, weights, grid);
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
    network->kernels->hide(network, pool, side, hidden);
    const int16_t *values = network->weights->values + WEIGHTS_SCORE;
    int32_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += hidden->lanes[lane] * values[lane];
    int score = sum / (FEATURE_ONE * WEIGHT_ONE / SCORE_PER_LOGIT);
    if (score > NETWORK_MAX_SCORE)
        return NETWORK_MAX_SCORE;
    return score < -NETWORK_MAX_SCORE ? -NETWORK_MAX_SCORE : score;
}

void network_score_moves(const struct network *network, const struct grid *grid, int side,
                         const struct network_layer *hidden, const uint16_t *cells, int count,
                         int32_t *scores)
{
    struct network_layer query;
    network->kernels->ask(network, hidden, &query);
    network->kernels->match(network, grid, side, &query, cells, count, scores);
    for (int moves_ago = 0; moves_ago < RECENT_MOVES && moves_ago < grid->ply; moves_ago++) {
        int recent = grid->moves[grid->ply - 1 - moves_ago].cell;
        const int16_t *near = network->near[moves_ago] + MAX_CELLS - recent;
        for (int i = 0; i < count; i++)
            scores[i] += near[cells[i]];
    }
}
