/* Standard input, a line at a time, as soon as each arrives. Byte-order marks, UTF-16, any kind
 * of line end and blank lines make no difference. */
#pragma once

#include "common/text/source.h"

#define INPUT_TOO_LONG "the line is longer than 16 MiB"

enum { INPUT_CHUNK_BYTES = 4096 };

/* A zeroed input is at its start. */
struct input {
    struct source source; /* what has arrived and is not yet taken */
    struct buffer line;   /* trimmed, with spaces for tabs */
    bool is_too_long;     /* the line was over 16 MiB, and is left empty */

    char chunk[INPUT_CHUNK_BYTES]; /* read, and from `taken` on not yet in the source */
    size_t chunk_length;
    size_t taken;
};

/* False at the end. */
bool input_next(struct input *input);

/* Waits so long at most for more input or its end. False if neither came. */
bool input_await(struct input *input, int ms);

void input_free(struct input *input);
