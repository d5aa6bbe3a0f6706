#include "server/engine/programs/input.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PIECE_BYTES = 16 * 1024 * 1024 };

/* Not through stdio, whose buffer input_await could not see. False at the end. */
static bool has_byte(struct input *input)
{
    while (input->taken == input->chunk_length) {
        ssize_t length = read(STDIN_FILENO, input->chunk, sizeof input->chunk);
        if (length == 0 || (length < 0 && errno != EINTR))
            return false;
        input->chunk_length = length > 0 ? (size_t)length : 0;
        input->taken = 0;
    }
    return true;
}

/* What does not fit is read and dropped. */
static void read_bytes(struct input *input, struct buffer *piece, bool stops_at_line_end)
{
    for (bool has_ended = false; !has_ended && has_byte(input);) {
        char next = input->chunk[input->taken++];
        has_ended = stops_at_line_end && (next == '\n' || next == '\r');
        if (piece->length < MAX_PIECE_BYTES)
            buffer_add_bytes(piece, &next, 1);
        else
            input->is_too_long |= !has_ended;
    }
}

static void take_piece(struct input *input, const struct buffer *piece)
{
    source_free(&input->source);
    source_init(&input->source, buffer_text(piece), input->is_too_long ? 0 : piece->length);
}

/* Reads a line; or everything, if it is UTF-16, whose lines cannot be told byte by byte. */
static bool read_piece(struct input *input)
{
    struct buffer piece = {0};
    read_bytes(input, &piece, true);
    take_piece(input, &piece);
    if (input->source.is_wide) {
        read_bytes(input, &piece, false);
        take_piece(input, &piece);
    }
    bool has_read = piece.length > 0;
    buffer_free(&piece);
    return has_read;
}

bool input_await(struct input *input, int ms)
{
    while (input->taken < input->chunk_length && isspace((unsigned char)input->chunk[input->taken]))
        input->taken++;
    return input->taken < input->chunk_length ||
           poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, ms) > 0;
}

bool input_next(struct input *input)
{
    input->is_too_long = false;
    while (!input->source.cursor || !source_take_line(&input->source, &input->line)) {
        if (!read_piece(input))
            return false;
        if (input->is_too_long) {
            buffer_clear(&input->line);
            return true;
        }
    }
    for (char *tab = input->line.bytes; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return true;
}

void input_free(struct input *input)
{
    source_free(&input->source);
    buffer_free(&input->line);
}
