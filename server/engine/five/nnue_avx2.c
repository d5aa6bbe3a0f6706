/* The network's inner loops for processors with AVX2, chosen when the program runs. */
#include "server/engine/five/nnue.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum { SHORTS = 16, INTS = 8 }; /* in a vector */

AVX2 static inline __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

AVX2 static inline __m256i row(const struct nnue *nnue, unsigned pattern, int lane)
{
    return load(&nnue->rows[pattern][lane]);
}

/* Of all directions but that one. */
AVX2 static inline __m256i other_rows(const struct nnue *nnue, const struct patterns *patterns,
                                      unsigned direction, int lane)
{
    __m256i two = _mm256_add_epi16(row(nnue, patterns->along[direction ^ 1], lane),
                                   row(nnue, patterns->along[direction ^ 2], lane));
    return _mm256_add_epi16(two, row(nnue, patterns->along[direction ^ 3], lane));
}

AVX2 static inline __m256i positive_sum(__m256i a, __m256i b)
{
    return _mm256_max_epi16(_mm256_add_epi16(a, b), _mm256_setzero_si256());
}

AVX2 static inline __m256i features(const struct nnue *nnue, const struct patterns *patterns,
                                    int lane)
{
    return positive_sum(row(nnue, patterns->along[0], lane), other_rows(nnue, patterns, 0, lane));
}

AVX2 static inline void add_widened(const int32_t *before, __m128i gains, int32_t *after)
{
    _mm256_storeu_si256((void *)after,
                        _mm256_add_epi32(load(before), _mm256_cvtepi16_epi32(gains)));
}

AVX2 static void update(const struct nnue *nnue, const struct grid_move *move,
                        const struct nnue_accumulator *before, struct nnue_accumulator *after)
{
    __m256i gains[ACCUMULATOR_LANES / SHORTS];
    for (int v = 0; v < ACCUMULATOR_LANES / SHORTS; v++)
        gains[v] = _mm256_sub_epi16(_mm256_setzero_si256(),
                                    features(nnue, &move->patterns_before, v * SHORTS));
    for (int i = 0; i < move->change_count; i++) {
        const struct grid_change *change = &move->changes[i];
        const struct patterns *patterns = &change->patterns_before;
        for (int v = 0; v < ACCUMULATOR_LANES / SHORTS; v++) {
            int lane = v * SHORTS;
            __m256i others = other_rows(nnue, patterns, change->direction, lane);
            __m256i lost =
                positive_sum(others, row(nnue, patterns->along[change->direction], lane));
            __m256i won = positive_sum(others, row(nnue, change->pattern, lane));
            gains[v] = _mm256_add_epi16(gains[v], _mm256_sub_epi16(won, lost));
        }
    }
    for (int v = 0; v < ACCUMULATOR_LANES / SHORTS; v++) {
        int lane = v * SHORTS;
        add_widened(before->lanes + lane, _mm256_castsi256_si128(gains[v]), after->lanes + lane);
        add_widened(before->lanes + lane + INTS, _mm256_extracti128_si256(gains[v], 1),
                    after->lanes + lane + INTS);
    }
}

/* Divides two vectors of 32 bits and stores them as one of 16, no larger in size than `most`. */
AVX2 static inline void store_narrowed(__m256i low, __m256i high, int power_of_two, short most,
                                       int16_t *to)
{
    int shift = __builtin_ctz((unsigned)power_of_two);
    __m256i packed =
        _mm256_packs_epi32(_mm256_srai_epi32(low, shift), _mm256_srai_epi32(high, shift));
    packed = _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
    packed = _mm256_max_epi16(packed, _mm256_set1_epi16((short)-most));
    _mm256_storeu_si256((void *)to, _mm256_min_epi16(packed, _mm256_set1_epi16(most)));
}

AVX2 __attribute__((always_inline)) static inline void
run_layer(const struct nnue_weight_pair *links, const int32_t *bias, const int16_t *inputs,
          int input_count, int16_t *outputs, int output_count, short most)
{
    __m256i sums[LANES / INTS];
    for (int v = 0; v < output_count / INTS; v++)
        sums[v] = load(bias + v * INTS);
    for (int i = 0; i < input_count; i += 2, links += output_count) {
        int32_t both;
        memcpy(&both, inputs + i, sizeof both);
        __m256i spread = _mm256_set1_epi32(both);
        for (int v = 0; v < output_count / INTS; v++)
            sums[v] = _mm256_add_epi32(sums[v], _mm256_madd_epi16(spread, load(links + v * INTS)));
    }
    for (int v = 0; v < output_count / INTS; v += 2)
        store_narrowed(sums[v], sums[v + 1], WEIGHT_ONE, most, outputs + v * INTS);
}

AVX2 static inline int32_t sum_across(__m256i values)
{
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(1, 0, 3, 2)));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtsi128_si32(sum);
}

AVX2 static inline __m256i activate(const struct nnue *nnue, struct nnue_layer *layer)
{
    __m256i sums = _mm256_setzero_si256();
    for (int unit = 0; unit < UNITS; unit += SHORTS) {
        __m256i values = load(layer->units + unit);
        values = _mm256_max_epi16(values, _mm256_srai_epi16(values, __builtin_ctz(LEAK_DIVISOR)));
        _mm256_storeu_si256((void *)(layer->units + unit), values);
        __m256i weights = load(nnue->weights->values + WEIGHTS_SCORE + unit);
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(values, weights));
    }
    return sums;
}

AVX2 static int32_t evaluate(const struct nnue *nnue, const struct nnue_accumulator *accumulator,
                             int side, struct nnue_layer *hidden)
{
    int16_t inputs[ACCUMULATOR_LANES];
    for (int lane = 0; lane < ACCUMULATOR_LANES; lane += SHORTS) {
        const int32_t *from = accumulator->lanes + (lane + side * LANES) % ACCUMULATOR_LANES;
        store_narrowed(load(from), load(from + INTS), ACCUMULATOR_DIVISOR, NNUE_MAX_INPUT,
                       inputs + lane);
    }
    run_layer(nnue->hidden_links, nnue->hidden_bias[side], inputs, ACCUMULATOR_LANES, hidden->units,
              UNITS, NNUE_MAX_INPUT);
    __m256i sums = activate(nnue, hidden);
    struct nnue_layer deep;
    run_layer(nnue->deep_links, nnue->deep_bias, hidden->units, UNITS, deep.units, UNITS,
              NNUE_MAX_INPUT);
    return sum_across(_mm256_add_epi32(sums, activate(nnue, &deep)));
}

AVX2 static void make_query(const struct nnue *nnue, const struct nnue_layer *hidden,
                            struct nnue_query *query)
{
    run_layer(nnue->query_links, nnue->query_bias, hidden->units, UNITS, query->lanes, LANES,
              NNUE_MAX_QUERY);
}

AVX2 static void score_moves(const struct nnue *nnue, const struct grid *grid, int side,
                             const struct nnue_query *query, const uint16_t *cells, int count,
                             int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        const struct patterns *patterns = &grid->patterns[cells[i]];
        __m256i sums = _mm256_setzero_si256();
        for (int lane = 0; lane < LANES; lane += SHORTS) {
            __m256i own = features(nnue, patterns, side * LANES + lane);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(own, load(query->lanes + lane)));
        }
        scores[i] = sum_across(sums) >> POLICY_SHIFT;
    }
}

const struct nnue_kernels *nnue_avx2(void)
{
    static const struct nnue_kernels KERNELS = {update, evaluate, make_query, score_moves};
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

const struct nnue_kernels *nnue_avx2(void)
{
    return NULL;
}

#endif
