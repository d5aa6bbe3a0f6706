#include "client/present/page.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/text/text.h"

void page_add(struct page *page, const char *command, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    page->rows = memory_resize(page->rows, (size_t)page->count + 1, sizeof *page->rows);
    page->rows[page->count++] =
        (struct row){text.bytes, .command = command ? memory_copy_text(command) : NULL};
}

void page_mark_short(struct page *page, int first)
{
    for (int i = first; i < page->count; i++)
        page->rows[i].is_short = true;
}

void page_add_lines(struct page *page, const char *lines)
{
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        page_add(page, NULL, "%.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void page_take_rows(struct page *page, struct page *other, int first)
{
    for (int i = first; i < other->count; i++) {
        page_add(page, other->rows[i].command, "%s", other->rows[i].text);
        page->rows[page->count - 1].is_short = other->rows[i].is_short;
    }
    page_free(other);
}

int page_lay_out(const struct page *page, int columns, struct page_place *places)
{
    int line = 0;
    for (int first = 0, count; first < page->count; first += count) {
        bool is_short = page->rows[first].is_short;
        for (count = 1; is_short && first + count < page->count; count++)
            if (!page->rows[first + count].is_short)
                break;
        int lines = (count + columns - 1) / columns;
        for (int i = 0; places && i < count; i++)
            places[first + i] =
                (struct page_place){line + i % lines, i / lines, is_short ? lines : 0};
        line += lines;
    }
    return line;
}

void page_free(struct page *page)
{
    for (int i = 0; i < page->count; i++) {
        free(page->rows[i].text);
        free(page->rows[i].command);
    }
    free(page->rows);
    buffer_free(&page->title);
    *page = (struct page){0};
}

void page_pad(struct buffer *out, const char *text, int cells)
{
    int spaces = cells - text_width_cells(text);
    buffer_printf(out, "%s%*s", text, spaces > 1 ? spaces : 1, "");
}
