/* Walks the first variation of an SGF game tree, one property value at a time. Nesting is only
 * counted, so it has no limit. */
#pragma once

#include "common/record/builder.h"

enum { SGF_KEY_BYTES = 4 };

struct sgf_value {
    char key[SGF_KEY_BYTES]; /* in capitals; empty if too long to be one that we know */
    const char *bytes;       /* between the brackets, still escaped */
    size_t length;
    int node; /* counted from 1 */
};

struct sgf_scan {
    struct builder *builder; /* takes the faults */
    const char *at;          /* start it at the tree's "(" */
    int depth;
    int node;
    bool is_past_first_variation;
    char key[SGF_KEY_BYTES];
};

/* False once the tree has ended; `at` is then past it. */
bool sgf_scan_next(struct sgf_scan *scan, struct sgf_value *value);

/* Replaces *text with the value as UTF-8, without its escapes and outer blanks. */
const char *sgf_value_text(struct source *source, const struct sgf_value *value,
                           const char *charset, struct buffer *text);
