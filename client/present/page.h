/* A titled list for the user to read or to choose from. A zeroed page is empty. */
#pragma once

#include "common/base/buffer.h"

struct row {
    char *text;
    char *command; /* what choosing the row does, or NULL */
};

struct page {
    struct buffer title;
    struct row *rows; /* owned */
    int count;
};

__attribute__((format(printf, 3, 4))) void page_add(struct page *page, const char *command,
                                                    const char *format, ...);

/* A row for each line. */
void page_add_lines(struct page *page, const char *lines);

void page_free(struct page *page);

/* Adds the text and enough spaces to fill that many cells, and always one. */
void page_pad(struct buffer *out, const char *text, int cells);
