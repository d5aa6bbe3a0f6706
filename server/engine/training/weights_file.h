/* Reads and writes the file that weights.h describes. */
#pragma once

#include "server/engine/five/weights.h"

bool weights_read(const char *path, struct weights *weights, struct problem *problem);

/* Replaces the file in one step, or not at all. */
bool weights_write(const char *path, const struct weights *weights, struct problem *problem);
