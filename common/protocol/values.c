#include "common/protocol/values.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"

static void write_text_of(struct buffer *out, const struct message_key *key, const char *text)
{
    buffer_add(out, " ");
    if (key->name) {
        buffer_add(out, key->name);
        buffer_add(out, "=");
    }
    buffer_add(out, text);
}

/* NULL if it is absent. */
static const char *text_of(const struct line *line, const struct message_key *key)
{
    return key->name ? line_value(line, key->name) : line->words[0];
}

static bool is_int_set(const void *value)
{
    return *(const int *)value != 0;
}

static void write_int(struct buffer *out, const struct message_key *key, const void *value)
{
    write_text_of(out, key, "");
    buffer_add_number(out, *(const int *)value);
}

static bool read_int(const struct line *line, const struct message_key *key, void *value)
{
    return number_parse_int(text_of(line, key), key->min, key->max ? key->max : INT_MAX, value);
}

static bool is_int64_set(const void *value)
{
    return *(const int64_t *)value != 0;
}

static void write_int64(struct buffer *out, const struct message_key *key, const void *value)
{
    write_text_of(out, key, "");
    buffer_add_number(out, *(const int64_t *)value);
}

static bool parse_int64(const char *text, const struct message_key *key, int64_t *number)
{
    return number_parse(text, key->min, key->max ? key->max : INT64_MAX, number);
}

static bool read_int64(const struct line *line, const struct message_key *key, void *value)
{
    return parse_int64(text_of(line, key), key, value);
}

static const char *const *flag_names(const struct message_key *key)
{
    return key->names ? key->names : FLAG_NAMES;
}

static bool is_flag_set(const void *value)
{
    return *(const bool *)value;
}

static void write_flag(struct buffer *out, const struct message_key *key, const void *value)
{
    write_text_of(out, key, flag_names(key)[is_flag_set(value)]);
}

static bool read_flag(const struct line *line, const struct message_key *key, void *value)
{
    int index = words_find(flag_names(key), COUNT_OF(FLAG_NAMES), text_of(line, key));
    *(bool *)value = index == true;
    return index >= 0;
}

static bool is_text_set(const void *value)
{
    const char *text = *(const char *const *)value;
    return text && *text;
}

static void write_text(struct buffer *out, const struct message_key *key, const void *value)
{
    write_text_of(out, key, is_text_set(value) ? *(const char *const *)value : "");
}

static bool read_text(const struct line *line, const struct message_key *key, void *value)
{
    const char *text = text_of(line, key);
    *(const char **)value = text ? text : "";
    return text != NULL;
}

static bool is_keyword_set(const void *value)
{
    return ((const struct keyword *)value)->index != 0;
}

static void write_keyword(struct buffer *out, const struct message_key *key, const void *value)
{
    const struct keyword *keyword = value;
    if (keyword_is_known(keyword))
        write_text_of(out, key, key->names[keyword->index]);
    else if (*keyword->text)
        write_text_of(out, key, keyword->text);
}

static bool read_keyword(const struct line *line, const struct message_key *key, void *value)
{
    const char *text = text_of(line, key);
    if (text || key->presence != KEY_IF_SET)
        *(struct keyword *)value = keyword_parse(text, key->names, key->name_count);
    return text != NULL;
}

static bool are_numbers_set(const void *value)
{
    return ((const struct numbers *)value)->count > 0;
}

void numbers_write(struct buffer *out, const struct numbers *numbers)
{
    for (int i = 0; i < numbers->count; i++) {
        buffer_add(out, i > 0 ? "," : "");
        buffer_add_number(out, numbers->items[i]);
    }
}

bool numbers_parse(const char *text, int64_t min, int64_t max, struct numbers *numbers)
{
    char *copy = memory_copy_text(text ? text : "");
    char *rest = copy;
    struct numbers read = {0};
    bool sound = true;
    while (sound && rest)
        sound = read.count < COUNT_OF(read.items) &&
                number_parse(strsep(&rest, ","), min, max, &read.items[read.count++]);
    free(copy);
    *numbers = sound ? read : (struct numbers){0};
    return sound;
}

static void write_numbers(struct buffer *out, const struct message_key *key, const void *value)
{
    write_text_of(out, key, key->names && !are_numbers_set(value) ? key->names[0] : "");
    numbers_write(out, value);
}

static bool read_numbers(const struct line *line, const struct message_key *key, void *value)
{
    return numbers_parse(text_of(line, key), key->min, key->max ? key->max : INT64_MAX, value);
}

static bool is_point_set(const void *value)
{
    return !point_is_pass(*(const struct point *)value);
}

static void write_point(struct buffer *out, const struct message_key *key, const void *value)
{
    write_text_of(out, key, point_name(*(const struct point *)value).text);
}

static bool read_point(const struct line *line, const struct message_key *key, void *value)
{
    if (point_parse(text_of(line, key), value))
        return true;
    *(struct point *)value = point_pass();
    return false;
}

static bool are_points_set(const void *value)
{
    return ((const struct points *)value)->count > 0;
}

static void write_points(struct buffer *out, const struct message_key *key, const void *value)
{
    const struct points *points = value;
    write_text_of(out, key, "");
    points_write(out, points->items, points->count);
}

static bool read_points(const struct line *line, const struct message_key *key, void *value)
{
    return points_parse(text_of(line, key), value, &(struct problem){0}) && are_points_set(value);
}

static bool is_zone_set(const void *value)
{
    return ((const struct zone *)value)->is_set;
}

static void write_zone(struct buffer *out, const struct message_key *key, const void *value)
{
    const struct zone *zone = value;
    write_text_of(out, key, point_name(zone->low).text);
    buffer_printf(out, "-%s", point_name(zone->high).text);
}

static bool read_zone(const struct line *line, const struct message_key *key, void *value)
{
    struct zone *zone = value;
    const char *text = text_of(line, key);
    const char *rest = text ? point_scan(text, &zone->low) : NULL;
    zone->is_set = rest && *rest == '-' && point_parse(rest + 1, &zone->high);
    return zone->is_set;
}

static void write_rule(struct buffer *out, const struct message_key *key, const void *value)
{
    (void)key;
    settings_write_rule(out, ((const struct announced_rule *)value)->known);
}

static bool read_rule(const struct line *line, const struct message_key *key, void *value)
{
    *(struct announced_rule *)value = announced_rule_read(line);
    return text_of(line, key) != NULL;
}

static void write_settings(struct buffer *out, const struct message_key *key, const void *value)
{
    (void)key;
    settings_write(out, &((const struct announced_settings *)value)->known);
}

static bool read_settings(const struct line *line, const struct message_key *key, void *value)
{
    *(struct announced_settings *)value = announced_settings_read(line);
    return text_of(line, key) != NULL;
}

const struct value_type INT_VALUE = {write_int, read_int, is_int_set};
const struct value_type INT64_VALUE = {write_int64, read_int64, is_int64_set};
const struct value_type FLAG_VALUE = {write_flag, read_flag, is_flag_set};
const struct value_type TEXT_VALUE = {write_text, read_text, is_text_set};
const struct value_type KEYWORD_VALUE = {write_keyword, read_keyword, is_keyword_set};
const struct value_type NUMBERS_VALUE = {write_numbers, read_numbers, are_numbers_set};
const struct value_type POINT_VALUE = {write_point, read_point, is_point_set};
const struct value_type POINTS_VALUE = {write_points, read_points, are_points_set};
const struct value_type ZONE_VALUE = {write_zone, read_zone, is_zone_set};
const struct value_type RULE_VALUE = {write_rule, read_rule, NULL};
const struct value_type SETTINGS_VALUE = {write_settings, read_settings, NULL};
