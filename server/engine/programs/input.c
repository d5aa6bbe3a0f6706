#include "server/engine/programs/input.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PIECE_BYTES = 16 * 1024 * 1024, UTF16_MARK_FIRST = 0xfe };

/* Reads a line; or everything, if it is UTF-16, whose lines cannot be told byte by byte. */
static bool read_piece(struct buffer *piece)
{
    bool is_wide = false;
    for (int next; piece->length < MAX_PIECE_BYTES && (next = getchar()) != EOF;) {
        is_wide |= piece->length == 0 && next >= UTF16_MARK_FIRST;
        buffer_add_bytes(piece, &(unsigned char){(unsigned char)next}, 1);
        if (!is_wide && (next == '\n' || next == '\r'))
            break;
    }
    return piece->length > 0;
}

bool input_next(struct input *input)
{
    while (!input->has_source || !source_take_line(&input->source, &input->line)) {
        struct buffer piece = {0};
        if (!read_piece(&piece))
            return false;
        if (input->has_source)
            source_free(&input->source);
        source_init(&input->source, piece.bytes, piece.length);
        input->has_source = true;
        buffer_free(&piece);
    }
    for (char *tab = input->line.bytes; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return true;
}

void input_free(struct input *input)
{
    if (input->has_source)
        source_free(&input->source);
    buffer_free(&input->line);
}
