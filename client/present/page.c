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
        (struct row){text.bytes, command ? memory_copy_text(command) : NULL};
}

void page_add_lines(struct page *page, const char *lines)
{
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        page_add(page, NULL, "%.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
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
