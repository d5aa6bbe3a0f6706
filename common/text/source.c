#include "common/text/source.h"

#include <stdio.h>
#include <string.h>

#include "common/text/decode.h"
#include "common/text/text.h"

enum { END_OF_FILE_MARK = 0x1a };

static const char BLANKS[] = " \t\n";

/* The ASCII character that stands for this one, or 0 if it stays as it is. */
static char plain_form(int32_t character)
{
    if (character == '\r' || character == '\f')
        return '\n';
    if (character == '\0')
        return '?';
    return text_is_space(character) ? ' ' : 0;
}

static void add_uniformly(struct source *source, const char *bytes, size_t length)
{
    while (length > 0 && (bytes[length - 1] == '\0' || bytes[length - 1] == END_OF_FILE_MARK))
        length--;
    for (size_t at = 0, used; at < length; at += used) {
        int32_t character = (unsigned char)bytes[at] < 0x80 ? bytes[at] : INVALID_CHARACTER;
        used = source->is_utf8 ? text_next_character(bytes + at, length - at, &character) : 1;
        char plain = plain_form(character);
        if (character == '\r' && at + 1 < length && bytes[at + 1] == '\n')
            continue;
        buffer_add_bytes(&source->bytes, plain ? &plain : bytes + at, plain ? 1 : used);
    }
}

static void note_guess(struct source *source, const char *encoding)
{
    size_t length = strlen(source->guesses);
    if (!strstr(source->guesses, encoding))
        snprintf(source->guesses + length, sizeof source->guesses - length, "%s%s",
                 length > 0 ? " and " : "", encoding);
}

/* iconv's Shift JIS makes a yen sign of the byte that SGF escapes with. */
static void add_with_backslashes(struct buffer *out, const struct buffer *text,
                                 const char *encoding)
{
    struct buffer sign = {0};
    text_decode(&sign, "\\", 1, encoding, &(struct decoding){0}, &(struct problem){0});
    const char *at = buffer_text(text);
    const char *end = at + text->length;
    for (const char *next;
         sign.length > 1 && (next = memmem(at, (size_t)(end - at), sign.bytes, sign.length));
         at = next + sign.length) {
        buffer_add_bytes(out, at, (size_t)(next - at));
        buffer_add(out, "\\");
    }
    buffer_add_bytes(out, at, (size_t)(end - at));
    buffer_free(&sign);
}

static bool add_named(struct buffer *out, const char *bytes, size_t length, const char *encoding,
                      struct problem *problem)
{
    struct buffer text = {0};
    bool is_valid = text_decode(&text, bytes, length, encoding, &(struct decoding){0}, problem);
    if (is_valid)
        add_with_backslashes(out, &text, encoding);
    buffer_free(&text);
    return is_valid;
}

static bool load_named(struct source *source, const char *bytes, size_t length,
                       const char *encoding, struct problem *problem)
{
    struct buffer text = {0};
    bool is_valid = add_named(&text, bytes, length, encoding, problem);
    source->is_utf8 = source->is_named = true;
    add_uniformly(source, buffer_text(&text), text.length);
    buffer_free(&text);
    return is_valid;
}

static void load_unnamed(struct source *source, const char *bytes, size_t length)
{
    struct buffer text = {0};
    struct decoding decoding;
    text_decode(&text, bytes, length, NULL, &decoding, &(struct problem){0});
    source->is_wide = decoding.is_wide;
    source->is_utf8 = decoding.is_wide || !decoding.is_guess;
    if (decoding.is_wide && decoding.is_guess)
        note_guess(source, decoding.encoding);
    if (source->is_utf8)
        add_uniformly(source, buffer_text(&text), text.length);
    else
        add_uniformly(source, bytes + decoding.mark_length, length - decoding.mark_length);
    buffer_free(&text);
}

bool source_init_as(struct source *source, const char *bytes, size_t length, const char *encoding,
                    struct problem *problem)
{
    *source = (struct source){0};
    buffer_add(&source->bytes, "");
    bool is_valid = true;
    if (encoding)
        is_valid = load_named(source, bytes, length, encoding, problem);
    else
        load_unnamed(source, bytes, length);
    source->cursor = source->counted = source->bytes.bytes;
    return is_valid;
}

void source_init(struct source *source, const char *bytes, size_t length)
{
    source_init_as(source, bytes, length, NULL, &(struct problem){0});
}

void source_free(struct source *source)
{
    buffer_free(&source->bytes);
}

int source_line_at(struct source *source, const char *place)
{
    for (; source->counted < place; source->counted++)
        source->counted_lines += *source->counted == '\n';
    for (; source->counted > place; source->counted--)
        source->counted_lines -= source->counted[-1] == '\n';
    return source->counted_lines + 1;
}

const char *source_take_line(struct source *source, struct buffer *line)
{
    const char *start = source->cursor + strspn(source->cursor, BLANKS);
    size_t length = strcspn(start, "\n");
    source->cursor = start + length;
    while (length > 0 && strchr(BLANKS, start[length - 1]))
        length--;
    buffer_clear(line);
    buffer_add_bytes(line, start, length);
    return length > 0 ? start : NULL;
}

static bool is_ascii(const char *bytes, size_t length)
{
    while (length > 0 && (unsigned char)bytes[length - 1] < 0x80)
        length--;
    return length == 0;
}

/* A file that was saved again as UTF-8 often keeps its old label. But a few bytes of GBK can be
 * valid UTF-8 by chance, so going against the label is a guess. */
static void check_label(struct source *source, const char *bytes, size_t length,
                        const char *declared)
{
    struct buffer text = {0};
    if (add_named(&text, bytes, length, declared, &(struct problem){0}) &&
        (text.length != length || memcmp(buffer_text(&text), bytes, length) != 0))
        note_guess(source, "UTF-8");
    buffer_free(&text);
}

void source_add_text(struct source *source, struct buffer *out, const char *bytes, size_t length,
                     const char *declared)
{
    /* Moves are ASCII, and no label may garble them. */
    if (is_ascii(bytes, length)) {
        buffer_add_bytes(out, bytes, length);
        return;
    }
    if (source->is_utf8) {
        if (declared && !source->is_named && !source->is_wide)
            check_label(source, bytes, length, declared);
        buffer_add_bytes(out, bytes, length);
        return;
    }
    struct problem ignored;
    if (declared && add_named(out, bytes, length, declared, &ignored))
        return;
    struct decoding decoding;
    text_decode(out, bytes, length, NULL, &decoding, &ignored);
    if (decoding.is_guess)
        note_guess(source, decoding.encoding);
}
