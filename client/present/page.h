/* A titled list for the user to read or to choose from. A zeroed page is empty. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

struct row {
    char *text;
    char *command; /* what choosing the row does, or NULL */
    bool is_short; /* it may share its line with its like */
    bool is_lobby; /* its text shows a lobby's number, which goes there when typed */
};

struct page {
    struct buffer title;
    struct row *rows; /* owned */
    int count;
};

__attribute__((format(printf, 3, 4))) void page_add(struct page *page, const char *command,
                                                    const char *format, ...);

/* Marks the rows from that one on as short. */
void page_mark_short(struct page *page, int first);

/* A row for each line. */
void page_add_lines(struct page *page, const char *lines);

/* Appends the other's rows from that one on, and frees it. */
void page_take_rows(struct page *page, struct page *other, int first);

/* Where a row goes when short rows stand in that many columns, each read downwards. */
struct page_place {
    int line;
    int column;
    int column_lines; /* how many rows further the next column is; 0 for a long row */
};

/* Fills in a place for each row, unless `places` is NULL. Returns how many lines there are. */
int page_lay_out(const struct page *page, int columns, struct page_place *places);

void page_free(struct page *page);

/* Adds the text and enough spaces to fill that many cells, and always one. */
void page_pad(struct buffer *out, const char *text, int cells);
