/* The lines that the benchmarks print. */
#pragma once

#include <stdbool.h>

struct figure {
    const char *label;
    double value;
    const char *unit;
};

void report_figure(struct figure figure);

/* Prints both, and their ratio. */
void report_comparison(struct figure figure, struct figure reference);

/* False if the figure is above the most that it may be. */
bool report_target(struct figure figure, double most);

/* Prints both, and holds the first to at most so many times the second. */
bool report_ratio(struct figure figure, struct figure reference, double most);
