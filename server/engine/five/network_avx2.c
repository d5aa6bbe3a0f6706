/* The network's inner loops for processors with AVX2, chosen when the program runs. */
#include "server/engine/five/network.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum { SHORTS = 16, INTS = 8 }; /* in a vector */

AVX2 static inline __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

AVX2 static inline __m256i row(const struct network *network, uint32_t pair, int lane)
{
    return load(&network->rows[(uint8_t)pair][lane]);
}

AVX2 static inline __m256i three_rows(const struct network *network, uint32_t shapes, int lane)
{
    __m256i two =
        _mm256_add_epi16(row(network, shapes >> 8, lane), row(network, shapes >> 16, lane));
    return _mm256_add_epi16(two, row(network, shapes >> 24, lane));
}

AVX2 static inline __m256i positive_sum(__m256i a, __m256i b)
{
    return _mm256_max_epi16(_mm256_add_epi16(a, b), _mm256_setzero_si256());
}

AVX2 static inline __m256i features(const struct network *network, uint32_t shapes, int lane)
{
    return positive_sum(row(network, shapes, lane), three_rows(network, shapes, lane));
}

AVX2 static inline void add_widened(const int32_t *before, __m128i gains, int32_t *after)
{
    _mm256_storeu_si256((void *)after,
                        _mm256_add_epi32(load(before), _mm256_cvtepi16_epi32(gains)));
}

AVX2 static void follow(const struct network *network, const struct grid_move *move,
                        const struct network_pool *before, struct network_pool *after)
{
    __m256i gains[POOL_LANES / SHORTS];
    for (int v = 0; v < POOL_LANES / SHORTS; v++)
        gains[v] = _mm256_sub_epi16(_mm256_setzero_si256(),
                                    features(network, move->shapes_before, v * SHORTS));
    for (int i = 0; i < move->change_count; i++) {
        /* With the changed direction rotated to the front, the other three are summed once. */
        struct grid_change change = move->changes[i];
        unsigned shift = 8U * change.direction;
        uint32_t shapes = change.shapes_before >> shift | change.shapes_before << (-shift % 32);
        for (int v = 0; v < POOL_LANES / SHORTS; v++) {
            __m256i others = three_rows(network, shapes, v * SHORTS);
            __m256i lost = positive_sum(others, row(network, shapes, v * SHORTS));
            __m256i won =
                positive_sum(others, row(network, shapes ^ change.flipped_bits, v * SHORTS));
            gains[v] = _mm256_add_epi16(gains[v], _mm256_sub_epi16(won, lost));
        }
    }
    for (int v = 0; v < POOL_LANES / SHORTS; v++) {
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

AVX2 static inline void run_layer(const struct network_links *links, const int32_t *bias,
                                  const int16_t *inputs, int count, short most,
                                  struct network_layer *out)
{
    __m256i sums[LANES / INTS];
    for (int v = 0; v < LANES / INTS; v++)
        sums[v] = load(bias + v * INTS);
    for (int i = 0; i < count; i += 2) {
        int32_t both;
        memcpy(&both, inputs + i, sizeof both);
        __m256i spread = _mm256_set1_epi32(both);
        for (int v = 0; v < LANES / INTS; v++) {
            __m256i products = _mm256_madd_epi16(spread, load(links[i / 2].lanes[v * INTS]));
            sums[v] = _mm256_add_epi32(sums[v], products);
        }
    }
    for (int v = 0; v < LANES / INTS; v += 2)
        store_narrowed(sums[v], sums[v + 1], WEIGHT_ONE, most, out->lanes + v * INTS);
}

AVX2 static void hide(const struct network *network, const struct network_pool *pool, int side,
                      struct network_layer *hidden)
{
    int16_t inputs[POOL_LANES];
    for (int lane = 0; lane < POOL_LANES; lane += SHORTS) {
        const int32_t *from = pool->lanes + (lane + side * LANES) % POOL_LANES;
        store_narrowed(load(from), load(from + INTS), POOL_DIVISOR, NETWORK_MAX_INPUT,
                       inputs + lane);
    }
    run_layer(network->hidden_links, network->hidden_bias[side], inputs, POOL_LANES,
              NETWORK_MAX_INPUT, hidden);
    for (int lane = 0; lane < LANES; lane += SHORTS) {
        __m256i values = load(hidden->lanes + lane);
        __m256i leak = _mm256_srai_epi16(values, __builtin_ctz(LEAK_DIVISOR));
        _mm256_storeu_si256((void *)(hidden->lanes + lane), _mm256_max_epi16(values, leak));
    }
}

AVX2 static void ask(const struct network *network, const struct network_layer *hidden,
                     struct network_layer *query)
{
    run_layer(network->query_links, network->query_bias, hidden->lanes, LANES, NETWORK_MAX_QUERY,
              query);
}

AVX2 static inline int32_t sum_across(__m256i values)
{
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(1, 0, 3, 2)));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtsi128_si32(sum);
}

AVX2 static void match(const struct network *network, const struct grid *grid, int side,
                       const struct network_layer *query, const uint16_t *cells, int count,
                       int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        uint32_t shapes = grid->shapes[cells[i]];
        __m256i sums = _mm256_setzero_si256();
        for (int lane = 0; lane < LANES; lane += SHORTS) {
            __m256i own = features(network, shapes, side * LANES + lane);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(own, load(query->lanes + lane)));
        }
        scores[i] = sum_across(sums) >> MOVE_SCORE_SHIFT;
    }
}

const struct network_kernels *network_avx2(void)
{
    static const struct network_kernels KERNELS = {follow, hide, ask, match};
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

const struct network_kernels *network_avx2(void)
{
    return NULL;
}

#endif
