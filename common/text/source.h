/* A file's bytes, made uniform: no byte-order mark, UTF-16, carriage return, NUL or exotic space.
 * Text in an older encoding stays as it is, until source_add_text is asked for a part of it. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

struct source {
    struct buffer bytes;
    bool is_utf8;
    const char *cursor; /* how far it has been read */

    const char *counted; /* lines are counted up to here */
    int counted_lines;
};

void source_init(struct source *source, const char *bytes, size_t length);
void source_free(struct source *source);

/* The line that a place in the bytes is on, from 1. */
int source_line_at(struct source *source, const char *place);

/* Replaces *line with the next one that is not blank, trimmed, and returns its place. NULL at the
 * end. */
const char *source_take_line(struct source *source, struct buffer *line);

/* Appends a part of the source as UTF-8. The charset is what the file declares, or NULL; it is
 * believed only where the bytes bear it out. */
void source_add_text(const struct source *source, struct buffer *out, const char *bytes,
                     size_t length, const char *charset);
