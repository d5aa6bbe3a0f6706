/* A file's text, made uniform: no byte-order mark, carriage return, NUL or exotic space.
 *
 * A file that is not Unicode, and whose encoding the user did not name, stays as bytes, and
 * source_add_text decodes it a part at a time. Each game in it may name its own encoding, and one
 * damaged comment must not spoil the rest. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

enum { SOURCE_GUESSES_BYTES = 64 };

struct source {
    struct buffer bytes;
    bool is_utf8;       /* the bytes have been decoded */
    bool is_named;      /* under the user's name for their encoding */
    bool is_wide;       /* from UTF-16 or UTF-32, without being told */
    const char *cursor; /* how far it has been read */

    /* The encodings guessed so far, such as "GBK and Windows-1252"; empty if none. */
    char guesses[SOURCE_GUESSES_BYTES];

    const char *counted; /* lines are counted up to here */
    int counted_lines;
};

void source_init(struct source *source, const char *bytes, size_t length);

/* With the encoding that the user named, or NULL. If the bytes are not in it, this is false and the
 * source is empty. Free it either way. */
bool source_init_as(struct source *source, const char *bytes, size_t length, const char *encoding,
                    struct problem *problem);

void source_free(struct source *source);

/* The line that a place in the bytes is on, from 1. */
int source_line_at(struct source *source, const char *place);

/* Replaces *line with the next one that is not blank, trimmed, and returns its place. NULL at the
 * end. */
const char *source_take_line(struct source *source, struct buffer *line);

/* Appends a part of the source as UTF-8. `declared` is the encoding that the file names, or NULL.
 * It is believed unless the whole file is valid UTF-8, or the part is not in it. */
void source_add_text(struct source *source, struct buffer *out, const char *bytes, size_t length,
                     const char *declared);
