/* The threat solver for two players and any k. A four threatens to win, and a three to fork. */
#pragma once

#include "server/engine/analysis.h"
#include "server/engine/budget.h"
#include "server/engine/position.h"

enum finding siege_solve(const struct position *position, enum attack attack, struct budget *budget,
                         struct variation *win);
