#include "tests/bench/samples.h"

#include "common/base/memory.h"
#include "tests/support/test.h"

enum { ALL_PERCENT = 100 };

void samples_add(struct samples *samples, double value)
{
    samples->values = memory_resize(samples->values, (size_t)samples->count + 1, sizeof value);
    samples->values[samples->count++] = value;
}

static int compare(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double samples_take_percentile(struct samples *samples, int percent)
{
    if (!samples->values)
        fail_because("nothing was measured");
    qsort(samples->values, (size_t)samples->count, sizeof *samples->values, compare);
    int rank = (samples->count * percent + ALL_PERCENT - 1) / ALL_PERCENT;
    double value = samples->values[rank - 1];
    samples_free(samples);
    return value;
}

double samples_take_median(struct samples *samples)
{
    return samples_take_percentile(samples, ALL_PERCENT / 2);
}

void samples_free(struct samples *samples)
{
    free(samples->values);
    *samples = (struct samples){0};
}
