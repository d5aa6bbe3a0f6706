/* The network's inner loops in plain C: the definition that the others must match. */
#include "server/engine/five/nnue.h"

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

static inline int16_t feature(const struct nnue *nnue, struct patterns patterns, int lane)
{
    int16_t sum = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        sum = (int16_t)(sum + nnue->rows[patterns.along[direction]][lane]);
    return (int16_t)(sum > 0 ? sum : 0);
}

static void update(const struct nnue *nnue, const struct grid_move *move,
                   const struct nnue_accumulator *before, struct nnue_accumulator *after)
{
    int16_t gains[ACCUMULATOR_LANES];
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane++)
        gains[lane] = (int16_t)-feature(nnue, move->patterns_before, lane);
    for (int i = 0; i < move->change_count; i++) {
        struct grid_change change = move->changes[i];
        struct patterns patterns = change.patterns_before;
        patterns.along[change.direction] = change.pattern;
        for (int lane = 0; lane < ACCUMULATOR_LANES; lane++)
            gains[lane] = (int16_t)(gains[lane] + feature(nnue, patterns, lane) -
                                    feature(nnue, change.patterns_before, lane));
    }
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane++)
        after->lanes[lane] = before->lanes[lane] + gains[lane];
}

static inline void run_layer(const struct nnue_weight_pair *links, const int32_t *bias,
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
static int32_t activate(const struct nnue *nnue, struct nnue_layer *layer)
{
    int32_t sum = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        int value = layer->units[unit];
        layer->units[unit] = (int16_t)(value > 0 ? value : divide(value, LEAK_DIVISOR));
        sum += layer->units[unit] * nnue->weights->values[WEIGHTS_SCORE + unit];
    }
    return sum;
}

static int32_t evaluate(const struct nnue *nnue, const struct nnue_accumulator *accumulator,
                        int side, struct nnue_layer *hidden)
{
    int16_t inputs[ACCUMULATOR_LANES];
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane++) {
        int input = divide(accumulator->lanes[(lane + side * LANES) % ACCUMULATOR_LANES],
                           ACCUMULATOR_DIVISOR);
        inputs[lane] = (int16_t)clamp(input, -NNUE_MAX_INPUT, NNUE_MAX_INPUT);
    }
    run_layer(nnue->hidden_links, nnue->hidden_bias[side], inputs, ACCUMULATOR_LANES, hidden->units,
              UNITS, NNUE_MAX_INPUT);
    int32_t sum = activate(nnue, hidden);
    struct nnue_layer deep;
    run_layer(nnue->deep_links, nnue->deep_bias, hidden->units, UNITS, deep.units, UNITS,
              NNUE_MAX_INPUT);
    return sum + activate(nnue, &deep);
}

static void make_query(const struct nnue *nnue, const struct nnue_layer *hidden,
                       struct nnue_query *query)
{
    run_layer(nnue->query_links, nnue->query_bias, hidden->units, UNITS, query->lanes, LANES,
              NNUE_MAX_QUERY);
}

static void score_moves(const struct nnue *nnue, const struct grid *grid, int side,
                        const struct nnue_query *query, const uint16_t *cells, int count,
                        int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        struct patterns patterns = grid->patterns[cells[i]];
        int32_t sum = 0;
        for (int lane = 0; lane < LANES; lane++)
            sum += feature(nnue, patterns, side * LANES + lane) * query->lanes[lane];
        scores[i] = sum >> POLICY_SHIFT;
    }
}

const struct nnue_kernels NNUE_PORTABLE = {update, evaluate, make_query, score_moves};
