/* Users' text. It is clean when it is valid UTF-8 with no control character, line separator or
 * direction override: nothing that could forge a line or steer a terminal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buffer.h"

/* NULL if the bytes are clean, else what is wrong with them, such as "invalid UTF-8". */
const char *text_fault(const char *bytes, size_t length);

/* Appends the bytes, with a question mark for whatever is not clean. */
void text_add_cleaned(struct buffer *out, const char *bytes, size_t length);

/* These two take clean text. */
int text_count_characters(const char *text);
int text_width_cells(const char *text);

/* A space of any width, none included. */
bool text_is_space(int32_t character);
