/* Zeroed memory that starts on a cache line. Unlike with aligned_alloc() and memset(), a page
 * costs nothing until it is used. */
#pragma once

#include "common/base/memory.h"

#include <stdint.h>

enum { CACHE_LINE_BYTES = 64 };

/* Sets *block to what must be freed. */
static inline void *aligned_new(size_t bytes, void **block)
{
    char *start = memory_alloc(1, bytes + CACHE_LINE_BYTES);
    *block = start;
    return start + (CACHE_LINE_BYTES - (uintptr_t)start % CACHE_LINE_BYTES);
}
