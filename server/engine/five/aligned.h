/* Zeroed memory that starts on a cache line, or if it is large on a huge page. Unlike with
 * aligned_alloc() and memset(), a page costs nothing until it is used. */
#pragma once

#include "common/base/memory.h"

#include <stdint.h>

enum { CACHE_LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };

/* Sets *block to what must be freed. */
static inline void *aligned_new(size_t bytes, void **block)
{
    size_t unit = bytes < HUGE_PAGE_BYTES ? CACHE_LINE_BYTES : HUGE_PAGE_BYTES;
    char *start = memory_alloc(1, bytes + unit);
    *block = start;
    return start + (unit - (uintptr_t)start % unit);
}
