/* The widest vector of floats that the build allows. Every table of the network is whole ones. */
#pragma once

#include <stdint.h>

#if defined(__AVX512F__)
enum { FLOATS = 16 };
#elif defined(__AVX2__)
enum { FLOATS = 8 };
#else
enum { FLOATS = 4 };
#endif

typedef float floats __attribute__((vector_size(FLOATS * sizeof(float))));

/* What comparing two gives: all bits set where it holds. */
typedef int32_t floats_mask __attribute__((vector_size(sizeof(floats))));

/* 0 outside the mask. */
static inline floats floats_where(floats_mask mask, floats values)
{
    return (floats)(mask & (floats_mask)values);
}

static inline floats floats_choose(floats_mask mask, floats inside, floats outside)
{
    return (floats)((mask & (floats_mask)inside) | (~mask & (floats_mask)outside));
}

static inline floats floats_max(floats a, floats b)
{
    return floats_choose(a > b, a, b);
}

static inline float floats_sum(floats values)
{
    typedef float four __attribute__((vector_size(4 * sizeof(float))));
    union {
        floats whole;
        four parts[FLOATS / 4];
    } split = {values};
    four sum = split.parts[0];
    for (int part = 1; part < FLOATS / 4; part++)
        sum += split.parts[part];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

static inline float floats_dot(const floats *a, const floats *b, int vectors)
{
    floats sum = {0};
    for (int v = 0; v < vectors; v++)
        sum += a[v] * b[v];
    return floats_sum(sum);
}
