/* The network's inner loops in plain C: the definition that the others must match. */
#include "server/engine/five/nnue_kernels.h"

#include <string.h>

static int16_t positive(int16_t value)
{
    return (int16_t)(value > 0 ? value : 0);
}

static uint16_t add_saturating(uint16_t sum, uint16_t value)
{
    uint16_t room = (uint16_t)(UINT16_MAX - sum);
    return (uint16_t)(sum + (value < room ? value : room));
}

static const int16_t *row_of(const struct nnue_batch *batch, int point, int row)
{
    return batch->rows[batch->points[point].rows[row]].lanes;
}

static void add_lanes(int16_t *restrict sums, const int16_t *restrict values, int count)
{
    for (int lane = 0; lane < count; lane++)
        sums[lane] = (int16_t)(sums[lane] + values[lane]);
}

static void send(const struct nnue_batch *batch, struct nnue_board *board, uint16_t sums[MESSAGES])
{
    memset(sums, 0, MESSAGES * sizeof sums[0]);
    for (int i = 0; i < batch->count; i++) {
        int16_t message[MESSAGES] = {0};
        for (int row = 0; row < POINT_ROWS; row++)
            add_lanes(message, row_of(batch, i, row) + ROW_MESSAGES, MESSAGES);
        for (int lane = 0; lane < MESSAGES; lane++) {
            const int16_t most = MESSAGE_MAX * MESSAGE_ONE;
            message[lane] = positive((int16_t)(message[lane] < most ? message[lane] : most));
            sums[lane] =
                add_saturating(sums[lane], (uint16_t)(message[lane] >> MESSAGE_TO_FEATURE_SHIFT));
        }
        memcpy(board->messages[batch->points[i].place], message, sizeof message);
    }
}

static void add_line(const struct nnue_batch *batch, const struct nnue_board *board, int point,
                     int direction, int16_t features[FEATURES])
{
    int16_t heard[MESSAGES] = {0};
    for (int distance = 1; distance <= MESSAGE_REACH; distance++) {
        int offset = distance * PLACE_STEPS[direction];
        add_lanes(heard, board->messages[batch->points[point].place - offset], MESSAGES);
        add_lanes(heard, board->messages[batch->points[point].place + offset], MESSAGES);
    }
    const int16_t *row = row_of(batch, point, direction);
    for (int first = 0; first < FEATURES; first += MESSAGES) {
        int16_t products[MESSAGES];
        for (int lane = 0; lane < MESSAGES; lane++) {
            int product = row[ROW_GATES + first + lane] * heard[lane];
            products[lane] = (int16_t)((product + (1 << (PRODUCT_SHIFT - 1))) >> PRODUCT_SHIFT);
        }
        add_lanes(features + first, products, MESSAGES);
    }
}

static void receive(const struct nnue_batch *batch, struct nnue_board *board,
                    uint16_t sums[FEATURES], uint16_t peaks[FEATURES])
{
    int16_t largest[FEATURES] = {0};
    memset(sums, 0, FEATURES * sizeof sums[0]);
    for (int i = 0; i < batch->count; i++) {
        int16_t features[FEATURES] = {0};
        for (int row = 0; row < POINT_ROWS; row++)
            add_lanes(features, row_of(batch, i, row), FEATURES);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            add_line(batch, board, i, direction, features);
        for (int lane = 0; lane < FEATURES; lane++) {
            int16_t feature = features[lane] = positive(features[lane]);
            sums[lane] = add_saturating(sums[lane], (uint16_t)feature);
            largest[lane] = (int16_t)(feature > largest[lane] ? feature : largest[lane]);
        }
        memcpy(board->features[batch->points[i].cell], features, sizeof features);
    }
    memcpy(peaks, largest, sizeof largest);
}

static void multiply(const struct nnue_weight_pair *pairs, const int32_t *bias,
                     const int16_t *inputs, int input_count, int32_t *outputs, int output_count)
{
    memcpy(outputs, bias, (size_t)output_count * sizeof outputs[0]);
    for (int i = 0; i < input_count; i += 2, pairs += output_count) {
        for (int out = 0; out < output_count; out++)
            outputs[out] +=
                inputs[i] * pairs[out].weights[0] + inputs[i + 1] * pairs[out].weights[1];
    }
}

static void match(const struct nnue_board *board, const int16_t query[FEATURES],
                  const uint16_t *cells, int count, int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        uint32_t sum = 0;
        for (int lane = 0; lane < FEATURES; lane++)
            sum += (uint32_t)(board->features[cells[i]][lane] * query[lane]);
        scores[i] = (int32_t)sum;
    }
}

const struct nnue_kernels NNUE_PORTABLE = {send, receive, multiply, match};
