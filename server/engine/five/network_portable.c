/* The network's inner loops in plain C: the definition that the others must match. */
#include "server/engine/five/network.h"

#include <string.h>

static int clamp(int value, int least, int most)
{
    if (value < least)
        return least;
    return value > most ? most : value;
}

/* Shifts, to round down as vector instructions do. */
static int divide(int32_t value, int power_of_two)
{
    return value >> __builtin_ctz((unsigned)power_of_two);
}

static inline int16_t feature(const struct network *network, uint32_t shapes, int lane)
{
    int16_t sum = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        sum = (int16_t)(sum + network->rows[(uint8_t)(shapes >> 8 * direction)][lane]);
    return (int16_t)(sum > 0 ? sum : 0);
}

static void follow(const struct network *network, const struct grid_move *move,
                   const struct network_pool *before, struct network_pool *after)
{
    int16_t gains[POOL_LANES];
    for (int lane = 0; lane < POOL_LANES; lane++)
        gains[lane] = (int16_t)-feature(network, move->shapes_before, lane);
    for (int i = 0; i < move->change_count; i++) {
        struct grid_change change = move->changes[i];
        uint32_t shapes = grid_change_shapes(change);
        for (int lane = 0; lane < POOL_LANES; lane++)
            gains[lane] = (int16_t)(gains[lane] + feature(network, shapes, lane) -
                                    feature(network, change.shapes_before, lane));
    }
    for (int lane = 0; lane < POOL_LANES; lane++)
        after->lanes[lane] = before->lanes[lane] + gains[lane];
}

static void add_products(const struct network_links *links, const int16_t *inputs, int count,
                         int32_t *sums)
{
    for (int i = 0; i < count; i += 2) {
        for (int lane = 0; lane < LANES; lane++) {
            const int16_t *weights = links[i / 2].lanes[lane];
            sums[lane] += inputs[i] * weights[0] + inputs[i + 1] * weights[1];
        }
    }
}

static void hide(const struct network *network, const struct network_pool *pool, int side,
                 struct network_layer *hidden)
{
    int16_t inputs[POOL_LANES];
    for (int lane = 0; lane < POOL_LANES; lane++) {
        int input = divide(pool->lanes[(lane + side * LANES) % POOL_LANES], POOL_DIVISOR);
        inputs[lane] = (int16_t)clamp(input, -NETWORK_MAX_INPUT, NETWORK_MAX_INPUT);
    }
    int32_t sums[LANES];
    memcpy(sums, network->hidden_bias[side], sizeof sums);
    add_products(network->hidden_links, inputs, POOL_LANES, sums);
    for (int lane = 0; lane < LANES; lane++) {
        int value = clamp(divide(sums[lane], WEIGHT_ONE), -NETWORK_MAX_INPUT, NETWORK_MAX_INPUT);
        hidden->lanes[lane] = (int16_t)(value > 0 ? value : divide(value, LEAK_DIVISOR));
    }
}

static void ask(const struct network *network, const struct network_layer *hidden,
                struct network_layer *query)
{
    int32_t sums[LANES];
    memcpy(sums, network->query_bias, sizeof sums);
    add_products(network->query_links, hidden->lanes, LANES, sums);
    for (int lane = 0; lane < LANES; lane++) {
        int value = divide(sums[lane], WEIGHT_ONE);
        query->lanes[lane] = (int16_t)clamp(value, -NETWORK_MAX_QUERY, NETWORK_MAX_QUERY);
    }
}

static void match(const struct network *network, const struct grid *grid, int side,
                  const struct network_layer *query, const uint16_t *cells, int count,
                  int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        uint32_t shapes = grid->shapes[cells[i]];
        int32_t sum = 0;
        for (int lane = 0; lane < LANES; lane++)
            sum += feature(network, shapes, side * LANES + lane) * query->lanes[lane];
        scores[i] = sum >> MOVE_SCORE_SHIFT;
    }
}

const struct network_kernels NETWORK_PORTABLE = {follow, hide, ask, match};
