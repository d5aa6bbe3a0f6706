/* Walks an SGF game tree, one parenthesis or property value at a time. */
#pragma once

#include "common/record/builder.h"

enum { SGF_KEY_BYTES = 4 };

enum sgf_kind { SGF_VALUE, SGF_OPEN, SGF_CLOSE, SGF_NODE };

struct sgf_item {
    enum sgf_kind kind;
    char key[SGF_KEY_BYTES]; /* in capitals; empty if too long to be one that we know */
    const char *bytes;       /* between the brackets, still escaped */
    size_t length;
};

struct sgf_scan {
    struct builder *builder;
    const char *at; /* start it at the tree's "(" */
    bool is_quiet;  /* the builder is not told of faults */
    int depth;
    bool is_between_variations;
    bool has_ended;
    char key[SGF_KEY_BYTES];
};

/* False once the tree has ended; `at` is then past it. */
bool sgf_scan_next(struct sgf_scan *scan, struct sgf_item *item);

/* Replaces *text with the value as UTF-8, without its escapes and outer blanks. */
const char *sgf_value_text(struct source *source, const struct sgf_item *value, const char *charset,
                           bool keeps_lines, struct buffer *text);
