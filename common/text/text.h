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

/* Copies a text into a fixed place. NULL is empty, and a text that does not fit becomes "?", so
 * that no character is ever cut in two. */
void text_copy(char *place, size_t size, const char *text);

/* These two take clean text. */
int text_count_characters(const char *text);
int text_width_cells(const char *text);

/* What text_next_character makes of a byte that is not UTF-8. */
enum { INVALID_CHARACTER = -1 };

/* Reads one character of a text that is not empty, and returns its length in bytes, at least 1. */
size_t text_next_character(const char *bytes, size_t length, int32_t *character);

void text_add_character(struct buffer *out, int32_t character);

/* False for the later bytes of a character. */
bool text_starts_character(char byte);

/* As the locale has it, since ncurses and the terminal go by that; else as Unicode does. */
int text_character_cells(int32_t character);

/* The ASCII character for a full-width one, such as h for ｈ, by NFKC. Any other stays as it is. */
int32_t text_fold_full_width(int32_t character);

/* A space of any width, none included. */
bool text_is_space(int32_t character);

/* Appends clean text as an ASCII keyboard would have typed it: full-width characters are folded,
 * and its words have one plain space between them. */
void text_add_folded(struct buffer *out, const char *text);

/* How many bytes at the start of a clean text are spaces or, with false, are not. */
size_t text_span(const char *text, bool of_spaces);
