/* Weights as text: whole numbers with commas between, which is also how the engine compiles them
 * in. */
#pragma once

#include "common/base/problem.h"
#include "server/engine/five/weights.h"

bool weights_read(const char *path, struct weights *weights, struct problem *problem);

/* Replaces the file in one step, or not at all. */
bool weights_write(const char *path, const struct weights *weights, struct problem *problem);
