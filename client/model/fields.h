/* Lenient reading of an event's keys: what is absent or malformed has a harmless value. */
#pragma once

#include <string.h>

#include "common/base/number.h"
#include "common/protocol/line.h"

/* Never NULL. */
static inline const char *field_text(const struct line *event, const char *key)
{
    const char *value = line_value(event, key);
    return value ? value : "";
}

static inline bool field_is(const struct line *event, const char *key, const char *value)
{
    return strcmp(field_text(event, key), value) == 0;
}

/* From 0 to max; 0 if it is anything else. */
static inline int64_t field_number(const struct line *event, const char *key, int64_t max)
{
    int64_t number = 0;
    number_parse(line_value(event, key), 0, max, &number);
    return number;
}

/* A value that does not fit becomes "?", so that no character is ever cut in two. */
static inline void field_copy(const struct line *event, const char *key, char *text, size_t size)
{
    const char *value = field_text(event, key);
    const char *fitting = strlen(value) < size ? value : "?";
    memcpy(text, fitting, strlen(fitting) + 1);
}

/* The number that follows the verb; 0 if there is none. */
static inline int64_t field_id(const struct line *event)
{
    int64_t id = 0;
    number_parse(event->words[0], 1, INT64_MAX, &id);
    return id;
}
