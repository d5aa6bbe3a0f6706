/* The types of value in a message, each with its writer and its reader. */
#pragma once

#include "common/protocol/announced.h"

struct numbers {
    int count;
    int64_t items[MAX_PLAYERS];
};

void numbers_write(struct buffer *out, const struct numbers *numbers);

/* "2,1". False, leaving the list empty, for NULL or anything else. */
bool numbers_parse(const char *text, int64_t min, int64_t max, struct numbers *numbers);

/* A rectangle of points. */
struct zone {
    bool is_set;
    struct point low;
    struct point high;
};

enum key_presence {
    KEY_ALWAYS,
    KEY_IF_SET,
    KEY_NEEDED, /* always, and the line makes no sense without it */
};

/* Where a message keeps one value, and how it is spelt. */
struct message_key {
    const char *name; /* NULL for the word after the verb */
    const struct value_type *type;
    size_t offset;
    enum key_presence presence;
    int min;                  /* of a number */
    int max;                  /* 0 for the most that its type holds */
    const char *const *names; /* a keyword's values; a flag's own two; the word for an empty list */
    int name_count;
};

struct value_type {
    /* Appends " key=value". A value may take several keys, as settings do. */
    void (*write)(struct buffer *out, const struct message_key *key, const void *value);

    /* The value is zeroed beforehand. False, leaving it harmless, if it is absent or malformed. */
    bool (*read)(const struct line *line, const struct message_key *key, void *value);

    /* NULL for a type that is always written. */
    bool (*is_set)(const void *value);
};

extern const struct value_type INT_VALUE, INT64_VALUE, FLAG_VALUE, TEXT_VALUE, KEYWORD_VALUE,
    NUMBERS_VALUE, POINT_VALUE, POINTS_VALUE, ZONE_VALUE, RULE_VALUE, SETTINGS_VALUE;

/* The compiler picks a member's type of value, so the two cannot disagree. */
// clang-format off
#define VALUE_TYPE_OF(member) _Generic(member,                                                     \
    int: &INT_VALUE,                                                                               \
    int64_t: &INT64_VALUE,                                                                         \
    bool: &FLAG_VALUE,                                                                             \
    const char *: &TEXT_VALUE,                                                                     \
    struct keyword: &KEYWORD_VALUE,                                                                \
    struct numbers: &NUMBERS_VALUE,                                                                \
    struct point: &POINT_VALUE,                                                                    \
    struct points: &POINTS_VALUE,                                                                  \
    struct zone: &ZONE_VALUE,                                                                      \
    struct announced_rule: &RULE_VALUE,                                                            \
    struct announced_settings: &SETTINGS_VALUE)
// clang-format on
