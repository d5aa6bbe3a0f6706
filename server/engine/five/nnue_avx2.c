/* The network's inner loops for processors with AVX2, chosen when the program runs. */
#include "server/engine/five/nnue_kernels.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <string.h>

#define VECTOR __attribute__((target("avx2")))

typedef __m256i shorts;
typedef __m256i ints;

VECTOR static inline shorts load(const void *from)
{
    return _mm256_loadu_si256(from);
}

VECTOR static inline void store(void *to, shorts values)
{
    _mm256_storeu_si256(to, values);
}

VECTOR static inline ints load_ints(const int32_t *from)
{
    return load(from);
}

VECTOR static inline void store_ints(int32_t *to, ints values)
{
    store(to, values);
}

VECTOR static inline shorts repeat(int16_t value)
{
    return _mm256_set1_epi16(value);
}

VECTOR static inline shorts repeat_pair(int32_t pair)
{
    return _mm256_set1_epi32(pair);
}

VECTOR static inline shorts add(shorts a, shorts b)
{
    return _mm256_add_epi16(a, b);
}

VECTOR static inline shorts add_saturating(shorts a, shorts b)
{
    return _mm256_adds_epu16(a, b);
}

VECTOR static inline shorts lesser(shorts a, shorts b)
{
    return _mm256_min_epi16(a, b);
}

VECTOR static inline shorts greater(shorts a, shorts b)
{
    return _mm256_max_epi16(a, b);
}

VECTOR static inline shorts to_feature_units(shorts message)
{
    return _mm256_srai_epi16(message, MESSAGE_TO_FEATURE_SHIFT);
}

VECTOR static inline shorts multiply_rounding(shorts a, shorts b)
{
    return _mm256_mulhrs_epi16(a, b);
}

VECTOR static inline ints add_products(ints sums, shorts a, shorts b)
{
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}

VECTOR static inline int32_t sum_across(ints values)
{
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(1, 0, 3, 2)));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtsi128_si32(sum);
}

#include "server/engine/five/nnue_vector.inc"

const struct nnue_kernels *nnue_avx2(void)
{
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

const struct nnue_kernels *nnue_avx2(void)
{
    return NULL;
}

#endif
