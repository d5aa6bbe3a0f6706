#include "client/ui/editing.h"

#include <string.h>

#include "common/text/text.h"

enum { MAX_TYPED_BYTES = 60 * 1024 };

static void erase_character(struct buffer *line)
{
    while (line->length > 0) {
        bool is_first = text_starts_character(line->bytes[--line->length]);
        line->bytes[line->length] = '\0';
        if (is_first)
            return;
    }
}

/* Pasted lines run together. */
static void add_text(struct buffer *line, const char *text)
{
    while (*text && line->length + strlen(text) < MAX_TYPED_BYTES) {
        size_t length = strcspn(text, "\t\n");
        text_add_cleaned(line, text, length);
        text += length + strspn(text + length, "\t\n");
        buffer_add(line, *text ? " " : "");
    }
}

bool editing_press(struct buffer *line, const struct key *key)
{
    if (key->kind == PRESS_TEXT || key->kind == PRESS_PASTE)
        add_text(line, key->text);
    else if (key->kind == PRESS_BACKSPACE)
        erase_character(line);
    else if (key->kind == PRESS_ERASE_LINE)
        buffer_clear(line);
    else
        return false;
    return true;
}
