/* Text that grows. A zeroed buffer is empty and holds no memory. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

struct buffer {
    char *bytes; /* NUL-terminated, or NULL if nothing was ever added */
    size_t length;
    size_t capacity;
};

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add(struct buffer *buffer, const char *text);
void buffer_add_number(struct buffer *buffer, int64_t number); /* as printf, and much quicker */
__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *buffer, const char *format,
                                                         ...);
__attribute__((format(printf, 2, 0))) void buffer_vprintf(struct buffer *buffer, const char *format,
                                                          va_list arguments);

/* Never NULL. Valid until the buffer next changes. */
const char *buffer_text(const struct buffer *buffer);

void buffer_drop_front(struct buffer *buffer, size_t length);

/* Empties the buffer and keeps its memory. */
void buffer_clear(struct buffer *buffer);

/* Empties the buffer and releases its memory. It can be used again. */
void buffer_free(struct buffer *buffer);
