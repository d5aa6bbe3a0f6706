#include "tests/bench/report.h"

#include <stdio.h>

static void print_figure(struct figure figure)
{
    printf("  %-52s %9.2f %-2s", figure.label, figure.value, figure.unit);
}

void report_figure(struct figure figure)
{
    print_figure(figure);
    printf("\n");
}

void report_comparison(struct figure figure, struct figure reference)
{
    report_figure(figure);
    report_figure(reference);
    report_figure((struct figure){"ratio", figure.value / reference.value, ""});
}

bool report_target(struct figure figure, double most)
{
    bool is_met = figure.value <= most;
    print_figure(figure);
    printf("  at most %g: %s\n", most, is_met ? "met" : "MISSED");
    return is_met;
}

bool report_ratio(struct figure figure, struct figure reference, double most)
{
    report_figure(figure);
    report_figure(reference);
    return report_target((struct figure){"ratio", figure.value / reference.value, ""}, most);
}
