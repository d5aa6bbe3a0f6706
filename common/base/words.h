/* Keyword tables: an array of names indexed by an enum. */
#pragma once

#include "common/base/buffer.h"

/* The index of word among names, in either case; -1 if it is not there or is NULL. */
int words_find(const char *const *names, int count, const char *word);

/* Writes "a, b or c". */
void words_list(struct buffer *out, const char *const *names, int count);
