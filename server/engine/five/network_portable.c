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

static inline int16_t feature(const struct network *network, struct patterns patterns, int lane)
{
    int16_t sum = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        sum = (int16_t)(sum + network->rows[patterns.along[direction]][lane]);
    return (int16_t)(sum > 0 ? sum : 0);
}

static void follow(const struct network *network, const struct grid_move *move,
                   const struct network_pool *before, struct network_pool *after)
{
    int16_t gains[POOL_LANES];
    for (int lane = 0; lane < POOL_LANES; lane++)
        gains[lane] = (int16_t)-feature(network, move->patterns_before, lane);
    for (int i = 0; i < move->change_count; i++) {
        struct grid_change change = move->changes[i];
        struct patterns patterns = change.patterns_before;
        patterns.along[change.direction] = change.pattern;
        for (int lane = 0; lane < POOL_LANES; lane++)
            gains[lane] = (int16_t)(gains[lane] + feature(network, patterns, lane) -
                                    feature(network, change.patterns_before, lane));
    }
    for (int lane = 0; lane < POOL_LANES; lane++)
        after->lanes[lane] = before->lanes[lane] + gains[lane];
}

static inline void run_layer(const struct network_link *links, const int32_t *bias,
                             const int16_t *inputs, int input_count, int16_t *outputs,
                             int output_count, int most)
{
    int32_t sums[LANES];
    memcpy(sums, bias, (size_t)output_count * sizeof sums[0]);
    for (int i = 0; i < input_count; i += 2, links += output_count) {
        for (int out = 0; out < output_count; out++)
            sums[out] += inputs[i] * links[out].weights[0] + inputs[i + 1] * links[out].weights[1];
    }
    for (int out = 0; out < output_count; out++)
        outputs[out] = (int16_t)clamp(divide(sums[out], WEIGHT_ONE), -most, most);
}

/* Damps what is negative in the layer, and returns its share of the score. */
static int32_t fire(const struct network *network, struct network_layer *layer)
{
    int32_t sum = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        int value = layer->units[unit];
        layer->units[unit] = (int16_t)(value > 0 ? value : divide(value, LEAK_DIVISOR));
        sum += layer->units[unit] * network->weights->values[WEIGHTS_SCORE + unit];
    }
    return sum;
}

static int32_t judge(const struct network *network, const struct network_pool *pool, int side,
                     struct network_layer *hidden)
{
    int16_t inputs[POOL_LANES];
    for (int lane = 0; lane < POOL_LANES; lane++) {
        int input = divide(pool->lanes[(lane + side * LANES) % POOL_LANES], POOL_DIVISOR);
        inputs[lane] = (int16_t)clamp(input, -NETWORK_MAX_INPUT, NETWORK_MAX_INPUT);
    }
    run_layer(network->hidden_links, network->hidden_bias[side], inputs, POOL_LANES, hidden->units,
              UNITS, NETWORK_MAX_INPUT);
    int32_t sum = fire(network, hidden);
    struct network_layer deep;
    run_layer(network->deep_links, network->deep_bias, hidden->units, UNITS, deep.units, UNITS,
              NETWORK_MAX_INPUT);
    return sum + fire(network, &deep);
}

static void ask(const struct network *network, const struct network_layer *hidden,
                struct network_query *query)
{
    run_layer(network->query_links, network->query_bias, hidden->units, UNITS, query->lanes, LANES,
              NETWORK_MAX_QUERY);
}

static void match(const struct network *network, const struct grid *grid, int side,
                  const struct network_query *query, const uint16_t *cells, int count,
                  int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        struct patterns patterns = grid->patterns[cells[i]];
        int32_t sum = 0;
        for (int lane = 0; lane < LANES; lane++)
            sum += feature(network, patterns, side * LANES + lane) * query->lanes[lane];
        scores[i] = sum >> MOVE_SCORE_SHIFT;
    }
}

const struct network_kernels NETWORK_PORTABLE = {follow, judge, ask, match};
