#include "common/text/decode.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "common/text/text.h"

enum { CHUNK_BYTES = 4096 };

static const char UTF8_MARK[] = "\xef\xbb\xbf";

static bool starts_with(const char *bytes, size_t length, const char *start, size_t start_length)
{
    return length >= start_length && memcmp(bytes, start, start_length) == 0;
}

static size_t mark_length(const char *bytes, size_t length)
{
    return starts_with(bytes, length, UTF8_MARK, strlen(UTF8_MARK)) ? strlen(UTF8_MARK) : 0;
}

static void add_unmarked(struct buffer *out, const char *bytes, size_t length)
{
    size_t skipped = mark_length(bytes, length);
    buffer_add_bytes(out, bytes + skipped, length - skipped);
}

static size_t count_lines(const struct buffer *text)
{
    size_t lines = 1;
    for (size_t i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n' || (text->bytes[i] == '\r' && text->bytes[i + 1] != '\n');
    return lines;
}

/* Stops at the first bytes that are not in the converter's encoding, and is then false. */
static bool run_converter(iconv_t converter, struct buffer *out, const char *bytes, size_t length)
{
    char *input = (char *)bytes;
    bool is_valid = true;
    for (bool is_done = false; is_valid && !is_done;) {
        char chunk[CHUNK_BYTES];
        char *end = chunk;
        size_t room = sizeof chunk;
        /* A last call without input gives up a letter that was waiting for its accent. */
        is_done = length == 0;
        is_valid = iconv(converter, is_done ? NULL : &input, &length, &end, &room) != (size_t)-1 ||
                   errno == E2BIG;
        buffer_add_bytes(out, chunk, sizeof chunk - room);
    }
    return is_valid;
}

static bool convert(struct buffer *out, const char *bytes, size_t length, const char *encoding,
                    struct problem *problem)
{
    /* To iconv, an empty name is the locale's encoding. */
    if (!*encoding)
        return refuse(problem, ERROR_BAD_OPTION, "the encoding's name is empty");
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return refuse(problem, ERROR_BAD_OPTION,
                      "no encoding is called \"%.40s\"; iconv -l lists their names", encoding);
    struct buffer text = {0};
    bool is_valid = run_converter(converter, &text, bytes, length) ||
                    refuse(problem, ERROR_SYNTAX, "line %zu: these bytes are not in %.40s",
                           count_lines(&text), encoding);
    iconv_close(converter);
    if (is_valid)
        add_unmarked(out, buffer_text(&text), text.length);
    buffer_free(&text);
    return is_valid;
}

/* The encoding is NULL unless the bytes look like UTF-16 or UTF-32. Without a byte-order mark, the
 * zero half of an ASCII character gives UTF-16 away. */
static struct decoding guess_wide(const char *bytes, size_t length)
{
    if (starts_with(bytes, length, "\xff\xfe\0\0", 4))
        return (struct decoding){"UTF-32LE", .is_wide = true};
    if (starts_with(bytes, length, "\xff\xfe", 2))
        return (struct decoding){"UTF-16LE", .is_wide = true};
    if (starts_with(bytes, length, "\xfe\xff", 2))
        return (struct decoding){"UTF-16BE", .is_wide = true};
    if (length >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return (struct decoding){"UTF-16LE", .is_guess = true, .is_wide = true};
    if (length >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return (struct decoding){"UTF-16BE", .is_guess = true, .is_wide = true};
    return (struct decoding){0};
}

static bool is_utf8(const char *bytes, size_t length)
{
    int32_t character = 0;
    for (size_t at = 0; at < length && character != INVALID_CHARACTER;)
        at += text_next_character(bytes + at, length - at, &character);
    return character != INVALID_CHARACTER;
}

/* An accented Latin letter mostly stands alone, where Chinese takes two high bytes a character. */
static bool looks_chinese(const char *bytes, size_t length)
{
    for (size_t i = 1; i < length; i++)
        if ((unsigned char)bytes[i - 1] >= 0x80 && (unsigned char)bytes[i] >= 0x80)
            return true;
    return false;
}

static struct decoding guess(struct buffer *out, const char *bytes, size_t length)
{
    struct problem ignored;
    struct decoding wide = guess_wide(bytes, length);
    if (wide.encoding && convert(out, bytes, length - length % 2, wide.encoding, &ignored))
        return wide;
    bool is_valid = is_utf8(bytes, length);
    /* GB18030 is GBK, with the rest of Unicode added. */
    if (!is_valid && looks_chinese(bytes, length) &&
        convert(out, bytes, length, "GB18030", &ignored))
        return (struct decoding){"GBK", .is_guess = true};
    if (!is_valid && convert(out, bytes, length, "CP1252", &ignored))
        return (struct decoding){"Windows-1252", .is_guess = true};
    add_unmarked(out, bytes, length);
    return (struct decoding){"UTF-8", .is_guess = !is_valid};
}

bool text_decode(struct buffer *out, const char *bytes, size_t length, const char *encoding,
                 struct decoding *decoding, struct problem *problem)
{
    *decoding = encoding ? (struct decoding){.encoding = encoding} : guess(out, bytes, length);
    decoding->mark_length = mark_length(bytes, length);
    return !encoding || convert(out, bytes, length, encoding, problem);
}

bool text_check_encoding(const char *encoding, struct problem *problem)
{
    struct buffer nothing = {0};
    bool is_known = convert(&nothing, "", 0, encoding, problem);
    buffer_free(&nothing);
    return is_known;
}
