/* Whole numbers, read strictly: decimal digits after an optional minus, and nothing else. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NUMBER_BYTES = sizeof "-9223372036854775808" };

/* In decimal, with a NUL. Returns the length. */
size_t number_write(char *text, int64_t number);

/* False, with *number untouched, if text is NULL, malformed or outside min..max. */
bool number_parse(const char *text, int64_t min, int64_t max, int64_t *number);
bool number_parse_int(const char *text, int min, int max, int *number);

static inline int64_t number_clamp(int64_t number, int64_t min, int64_t max)
{
    return number < min ? min : number > max ? max : number;
}
