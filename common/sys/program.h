/* The running program. */
#pragma once

#include "common/base/buffer.h"

/* The name that it was started under, without the folder. */
const char *program_name(void);

/* Adds the path of the program `name` that stands in the same folder as this one. If there is none,
 * adds the bare name, which spawning looks for on PATH. */
void program_add_sibling(struct buffer *path, const char *name);
