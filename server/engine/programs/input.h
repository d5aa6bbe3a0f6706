/* Standard input, a line at a time, as soon as each arrives. Byte-order marks, UTF-16, any kind
 * of line end and blank lines make no difference. */
#pragma once

#include "common/text/source.h"

/* A zeroed input is at its start. */
struct input {
    struct source source; /* what has arrived and is not yet taken */
    struct buffer line;   /* trimmed, with spaces for tabs */
};

/* False at the end. A line over 16 MiB is cut into several. */
bool input_next(struct input *input);

void input_free(struct input *input);
