/* Repeated measurements of one thing. A zeroed list is empty. */
#pragma once

struct samples {
    double *values;
    int count;
};

void samples_add(struct samples *samples, double value);

/* The least value that so many percent of them do not exceed. Both empty the list. */
double samples_take_percentile(struct samples *samples, int percent);
double samples_take_median(struct samples *samples);

void samples_free(struct samples *samples);
