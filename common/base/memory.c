#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void memory_exhausted(void)
{
    fputs("out of memory\n", stderr);
    abort();
}

static void *or_abort(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_alloc(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count ? count : 1, size, &bytes))
        memory_exhausted();
    return or_abort(realloc(block, bytes));
}

void *memory_copy(const void *block, size_t count, size_t size)
{
    void *copy = memory_resize(NULL, count, size);
    if (count > 0)
        memcpy(copy, block, count * size);
    return copy;
}

char *memory_copy_text(const char *text)
{
    return memory_copy(text, strlen(text) + 1, 1);
}

void memory_wipe(void *block, size_t size)
{
    volatile unsigned char *bytes = block;
    for (size_t i = 0; i < size; i++)
        bytes[i] = 0;
}
