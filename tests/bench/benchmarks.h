/* Each prints its figures, and returns whether its targets are met. docs/performance.md gives the
 * method. */
#pragma once

#include <stdbool.h>

enum { MOST_CLIENTS = 10000 };

bool bench_fan_out(void);
bool bench_moves(void);
bool bench_ceiling(void);
bool bench_alone(void);
bool bench_idle(void);
bool bench_games(void);
bool bench_beside(void);
bool bench_scale(void);
bool bench_seek(void);
bool bench_analysis(void);
bool bench_history(void);
bool bench_abuse(void);
bool bench_startup(void);
bool bench_erasure(void);
bool bench_tournament(void);
bool bench_soak(void);
bool bench_guests(void);
bool bench_library(void);
