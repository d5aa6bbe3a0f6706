/* The tokenizer for a protocol line: `VERB word… key=value… :free text`. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"

enum { LINE_MAX_WORDS = 8, LINE_MAX_FIELDS = 32 };

extern const char *const FLAG_NAMES[2];

struct field {
    const char *key;
    const char *value;
};

/* Everything points into the bytes that were parsed. */
struct line {
    const char *verb;                  /* "" on a blank line */
    const char *words[LINE_MAX_WORDS]; /* NULL past the last */
    int word_count;
    struct field fields[LINE_MAX_FIELDS];
    int field_count;
    const char *text; /* NULL without a colon */
};

/* Splits a line, without its end, in place; bytes[length] is overwritten. The verb is set even
 * when the line is refused, though it may then not be clean text. */
bool line_parse(struct line *line, char *bytes, size_t length, struct problem *problem);

/* As line_parse, for a line with no verb. */
bool line_parse_arguments(struct line *line, char *bytes, size_t length, struct problem *problem);

/* Appends an item to a list that is to be a value, with a comma if it is not the first. */
void line_add_item(struct buffer *list, const char *item);
bool line_has_item(const char *list, const char *item);

/* Verbs and keys are compared in either case. */
bool line_is(const struct line *line, const char *verb);

/* NULL if the key is absent. */
const char *line_value(const struct line *line, const char *key);

/* False, with bad-option, if there is a key that is not among those in `known`, such as "a b". */
bool line_check_keys(const struct line *line, const char *known, struct problem *problem);

/* An absent key leaves the value as it is. A bad one is refused with bad-option. */
bool line_read_number(const struct line *line, const char *key, int64_t min, int64_t max,
                      int64_t *value, struct problem *problem);
bool line_read_int(const struct line *line, const char *key, int min, int max, int *value,
                   struct problem *problem);
bool line_read_flag(const struct line *line, const char *key, bool *value, struct problem *problem);
bool line_read_keyword(const struct line *line, const char *key, const char *const *names,
                       int count, int *value, struct problem *problem);
