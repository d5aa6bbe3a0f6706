/* Allocation that cannot fail: without memory the program says so, and aborts. Every queue is
 * bounded and every game is on disk, so a restart is the safest recovery. Release with free(). */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* For when a library has run out. */
_Noreturn void memory_exhausted(void);

/* Zeroed. */
__attribute__((returns_nonnull)) void *memory_alloc(size_t count, size_t size);

/* What is added is not zeroed. */
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_copy(const void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

/* Zeroes a secret. Unlike memset, it is not optimised away before a free. */
void memory_wipe(void *block, size_t size);
