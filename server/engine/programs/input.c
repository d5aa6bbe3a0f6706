#include "server/engine/programs/input.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PIECE_BYTES = 16 * 1024 * 1024 };

static void read_bytes(struct buffer *piece, bool stops_at_line_end)
{
    for (int next; piece->length < MAX_PIECE_BYTES && (next = getchar()) != EOF;) {
        buffer_add_bytes(piece, &(unsigned char){(unsigned char)next}, 1);
        if (stops_at_line_end && (next == '\n' || next == '\r'))
            break;
    }
}

/* Reads a line; or everything, if it is UTF-16, whose lines cannot be told byte by byte. */
static bool read_piece(struct source *source)
{
    struct buffer piece = {0};
    read_bytes(&piece, true);
    source_free(source);
    source_init(source, buffer_text(&piece), piece.length);
    if (source->is_wide) {
        read_bytes(&piece, false);
        source_free(source);
        source_init(source, buffer_text(&piece), piece.length);
    }
    bool has_read = piece.length > 0;
    buffer_free(&piece);
    return has_read;
}

bool input_next(struct input *input)
{
    while (!input->source.cursor || !source_take_line(&input->source, &input->line))
        if (!read_piece(&input->source))
            return false;
    for (char *tab = input->line.bytes; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return true;
}

void input_free(struct input *input)
{
    source_free(&input->source);
    buffer_free(&input->line);
}
