/* The network's inner loops for any kind of vector. The file that includes this defines the types
 * `shorts` and `ints`, their operations, and the function attributes VECTOR. */

enum {
    SHORTS = sizeof(shorts) / sizeof(int16_t),
    INTS = sizeof(ints) / sizeof(int32_t),
    FEATURE_VECTORS = FEATURES / SHORTS,
    MESSAGE_VECTORS = MESSAGES / SHORTS,
    OUTPUTS_AT_ONCE = 16,
};

static inline const int16_t *row_of(const struct nnue_batch *batch, int point, int row)
{
    return batch->rows[batch->points[point].rows[row]].lanes;
}

VECTOR static void send(const struct nnue_batch *shared, struct nnue_board *board,
                        uint16_t sums[MESSAGES])
{
    const struct nnue_batch batch = *shared; /* a copy, which no store can change */
    for (int lane = 0; lane < MESSAGES; lane += SHORTS) {
        shorts total = repeat(0);
        for (int i = 0; i < batch.count; i++) {
            shorts sum = repeat(0);
#pragma GCC unroll 6
            for (int row = 0; row < POINT_ROWS; row++)
                sum = add(sum, load(row_of(&batch, i, row) + ROW_MESSAGES + lane));
            sum = lesser(greater(sum, repeat(0)), repeat(MESSAGE_MAX * MESSAGE_ONE));
            store(board->messages[batch.points[i].place] + lane, sum);
            total = add_saturating(total, to_feature_units(sum));
        }
        store(sums + lane, total);
    }
}

/* `own` is the point's message, and `step` the distance from it to the next along the line. */
VECTOR static inline void add_line(const int16_t *row, const int16_t *own, ptrdiff_t step,
                                   shorts features[FEATURE_VECTORS])
{
    shorts heard[MESSAGE_VECTORS];
    for (int v = 0; v < MESSAGE_VECTORS; v++, own += SHORTS) {
        heard[v] = repeat(0);
        for (int distance = 1; distance <= MESSAGE_REACH; distance++)
            heard[v] = add(heard[v], add(load(own - distance * step), load(own + distance * step)));
    }
    for (int v = 0; v < FEATURE_VECTORS; v++, row += SHORTS) {
        shorts product = multiply_rounding(heard[v % MESSAGE_VECTORS], load(row + ROW_GATES));
        features[v] = add(features[v], add(product, load(row)));
    }
}

VECTOR static void receive(const struct nnue_batch *shared, struct nnue_board *board,
                           uint16_t sums[FEATURES], uint16_t peaks[FEATURES])
{
    const struct nnue_batch batch = *shared;
    shorts totals[FEATURE_VECTORS];
    shorts largest[FEATURE_VECTORS];
#pragma GCC unroll 8
    for (int v = 0; v < FEATURE_VECTORS; v++)
        totals[v] = largest[v] = repeat(0);
    for (int i = 0; i < batch.count; i++) {
        size_t cell = batch.points[i].cell;
        const int16_t *own = &board->messages[0][0] + (size_t)batch.points[i].place * MESSAGES;
        shorts features[FEATURE_VECTORS];
        for (int v = 0; v < FEATURE_VECTORS; v++)
            features[v] = add(load(row_of(&batch, i, DIRECTION_COUNT) + v * SHORTS),
                              load(row_of(&batch, i, DIRECTION_COUNT + 1) + v * SHORTS));
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            add_line(row_of(&batch, i, direction), own, PLACE_STEPS[direction] * MESSAGES, features);
        for (int v = 0; v < FEATURE_VECTORS; v++) {
            shorts feature = greater(features[v], repeat(0));
            store(board->features[cell] + v * SHORTS, feature);
            totals[v] = add_saturating(totals[v], feature);
            largest[v] = greater(largest[v], feature);
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < FEATURE_VECTORS; v++) {
        store(sums + v * SHORTS, totals[v]);
        store(peaks + v * SHORTS, largest[v]);
    }
}

VECTOR static void multiply(const struct nnue_weight_pair *pairs, const int32_t *bias,
                            const int16_t *inputs, int input_count, int32_t *outputs,
                            int output_count)
{
    for (int first = 0; first < output_count; first += OUTPUTS_AT_ONCE) {
        ints sums[OUTPUTS_AT_ONCE / INTS];
        for (int v = 0; v < OUTPUTS_AT_ONCE / INTS; v++)
            sums[v] = load_ints(bias + first + v * INTS);
        const struct nnue_weight_pair *weights = pairs + first;
#pragma GCC unroll 4
        for (int i = 0; i < input_count; i += 2, weights += output_count) {
            int32_t both;
            memcpy(&both, inputs + i, sizeof both);
            for (int v = 0; v < OUTPUTS_AT_ONCE / INTS; v++)
                sums[v] = add_products(sums[v], repeat_pair(both), load(weights + v * INTS));
        }
        for (int v = 0; v < OUTPUTS_AT_ONCE / INTS; v++)
            store_ints(outputs + first + v * INTS, sums[v]);
    }
}

VECTOR static void match(const struct nnue_board *board, const int16_t query[FEATURES],
                         const uint16_t *cells, int count, int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        ints sums = {0};
        for (int lane = 0; lane < FEATURES; lane += SHORTS)
            sums = add_products(sums, load(board->features[cells[i]] + lane), load(query + lane));
        scores[i] = sum_across(sums);
    }
}

static const struct nnue_kernels KERNELS = {send, receive, multiply, match};
