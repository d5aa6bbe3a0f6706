#include "common/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"

enum { FIRST_CAPACITY_BYTES = 128 };

static void make_room(struct buffer *buffer, size_t extra)
{
    size_t needed = buffer->length + extra + 1;
    if (buffer->bytes && needed <= buffer->capacity)
        return;
    size_t doubled = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY_BYTES;
    buffer->capacity = needed > doubled ? needed : doubled;
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
}

void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t length)
{
    make_room(buffer, length);
    if (length > 0)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_number(struct buffer *buffer, int64_t number)
{
    char digits[NUMBER_BYTES];
    buffer_add_bytes(buffer, digits, number_write(digits, number));
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    make_room(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    int printed = vsnprintf(buffer->bytes + buffer->length, room, format, arguments);
    size_t length = printed > 0 ? (size_t)printed : 0;
    if (length >= room) {
        make_room(buffer, length);
        vsnprintf(buffer->bytes + buffer->length, length + 1, format, again);
    }
    va_end(again);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_drop_front(struct buffer *buffer, size_t length)
{
    if (length == 0)
        return;
    buffer->length -= length;
    memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
}

void buffer_clear(struct buffer *buffer)
{
    buffer_drop_front(buffer, buffer->length);
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
