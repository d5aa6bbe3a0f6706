/* The network's inner loops for arm64, where every processor has NEON. */
#include "server/engine/five/nnue_kernels.h"

#if defined(__AARCH64EL__)

#include <arm_neon.h>
#include <string.h>

#define VECTOR

typedef int16x8_t shorts;
typedef int32x4_t ints;

VECTOR static inline shorts load(const void *from)
{
    return vld1q_s16(from);
}

VECTOR static inline void store(void *to, shorts values)
{
    vst1q_s16(to, values);
}

VECTOR static inline ints load_ints(const int32_t *from)
{
    return vld1q_s32(from);
}

VECTOR static inline void store_ints(int32_t *to, ints values)
{
    vst1q_s32(to, values);
}

VECTOR static inline shorts repeat(int16_t value)
{
    return vdupq_n_s16(value);
}

VECTOR static inline shorts repeat_pair(int32_t pair)
{
    return vreinterpretq_s16_s32(vdupq_n_s32(pair));
}

VECTOR static inline shorts add(shorts a, shorts b)
{
    return vaddq_s16(a, b);
}

VECTOR static inline shorts add_saturating(shorts a, shorts b)
{
    return vreinterpretq_s16_u16(vqaddq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
}

VECTOR static inline shorts lesser(shorts a, shorts b)
{
    return vminq_s16(a, b);
}

VECTOR static inline shorts greater(shorts a, shorts b)
{
    return vmaxq_s16(a, b);
}

VECTOR static inline shorts to_feature_units(shorts message)
{
    return vshrq_n_s16(message, MESSAGE_TO_FEATURE_SHIFT);
}

VECTOR static inline shorts multiply_rounding(shorts a, shorts b)
{
    return vqrdmulhq_s16(a, b);
}

VECTOR static inline ints add_products(ints sums, shorts a, shorts b)
{
    ints low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
    return vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(a, b)));
}

VECTOR static inline int32_t sum_across(ints values)
{
    return vaddvq_s32(values);
}

#include "server/engine/five/nnue_vector.inc"

const struct nnue_kernels *nnue_neon(void)
{
    return &KERNELS;
}

#else

const struct nnue_kernels *nnue_neon(void)
{
    return NULL;
}

#endif
