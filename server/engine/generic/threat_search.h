/* The threat solver for two players and any k. A four threatens to win, and a three to fork. */
#pragma once

#include "server/engine/generic/analysis.h"
#include "server/engine/generic/limits.h"
#include "server/engine/generic/position.h"

enum finding threat_search_solve(const struct position *position, enum attack attack,
                                 struct limits *limits, struct variation *win);
