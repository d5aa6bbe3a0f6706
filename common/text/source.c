#include "common/text/source.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/memory.h"
#include "common/text/text.h"

#define BLANKS " \t\n"

enum { END_OF_FILE_MARK = 0x1a };

/* A part of the name that a file gives, and the widest encoding that goes by it. */
static const struct {
    const char *part;
    const char *encoding;
} CHARSETS[] = {
    {"gb", "GB18030"},  {"936", "GB18030"},   {"big5", "BIG5"},         {"jis", "CP932"},
    {"932", "CP932"},   {"euc-jp", "EUC-JP"}, {"euc-kr", "CP949"},      {"949", "CP949"},
    {"1250", "CP1250"}, {"1251", "CP1251"},   {"1252", "CP1252"},       {"1257", "CP1257"},
    {"koi8", "KOI8-R"}, {"8859-1", "CP1252"}, {"8859-2", "ISO-8859-2"},
};

/* False, with nothing appended, unless all of the bytes are in that encoding. */
static bool convert(struct buffer *out, const char *bytes, size_t length, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    struct buffer converted = {0};
    char *input = (char *)bytes;
    bool valid = true;
    while (valid && length > 0) {
        char chunk[4096];
        char *end = chunk;
        size_t room = sizeof chunk;
        valid = iconv(converter, &input, &length, &end, &room) != (size_t)-1 || errno == E2BIG;
        buffer_add_bytes(&converted, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    if (valid)
        buffer_add_bytes(out, converted.bytes, converted.length);
    buffer_free(&converted);
    return valid;
}

/* The character's length in bytes, or 0 if it is not UTF-8. */
static size_t decode(const char *bytes, size_t length, int32_t *character)
{
    utf8proc_ssize_t used =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, character);
    return used > 0 ? (size_t)used : 0;
}

static bool is_utf8(const char *bytes, size_t length)
{
    int32_t character;
    for (size_t at = 0, used; at < length; at += used) {
        used = decode(bytes + at, length - at, &character);
        if (used == 0)
            return false;
    }
    return true;
}

/* Without a byte-order mark, the zero half of an ASCII character gives it away. */
static const char *wide_encoding(const char *bytes, size_t length)
{
    if (length < 4)
        return NULL;
    if (memcmp(bytes, "\xff\xfe\0\0", 4) == 0)
        return "UTF-32LE";
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        return "UTF-16LE";
    if (memcmp(bytes, "\xfe\xff", 2) == 0 || (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "UTF-16BE";
    return NULL;
}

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
    static const char UTF8_MARK[] = "\xef\xbb\xbf";
    while (length > 0 && (bytes[length - 1] == '\0' || bytes[length - 1] == END_OF_FILE_MARK))
        length--;
    source->is_utf8 = is_utf8(bytes, length);
    bool is_marked = length >= strlen(UTF8_MARK) && !memcmp(bytes, UTF8_MARK, strlen(UTF8_MARK));
    for (size_t at = is_marked ? strlen(UTF8_MARK) : 0, used; at < length; at += used) {
        int32_t character = (unsigned char)bytes[at] < 0x80 ? bytes[at] : '?';
        used = source->is_utf8 ? decode(bytes + at, length - at, &character) : 1;
        char plain = plain_form(character);
        if (character == '\r' && at + 1 < length && bytes[at + 1] == '\n')
            continue;
        buffer_add_bytes(&source->bytes, plain ? &plain : bytes + at, plain ? 1 : used);
    }
}

void source_init(struct source *source, const char *bytes, size_t length)
{
    *source = (struct source){0};
    buffer_add(&source->bytes, "");
    struct buffer narrowed = {0};
    const char *encoding = wide_encoding(bytes, length);
    if (encoding && convert(&narrowed, bytes, length - length % 2, encoding))
        add_uniformly(source, buffer_text(&narrowed), narrowed.length);
    else
        add_uniformly(source, bytes, length);
    buffer_free(&narrowed);
    source->cursor = source->bytes.bytes;
    source->counted = source->cursor;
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

static const char *declared_encoding(const char *charset)
{
    for (int i = 0; charset && i < COUNT_OF(CHARSETS); i++)
        if (strcasestr(charset, CHARSETS[i].part))
            return CHARSETS[i].encoding;
    return NULL;
}

/* An accented Latin letter mostly stands alone, where Chinese takes two high bytes a character. */
static bool looks_chinese(const char *bytes, size_t length)
{
    for (size_t i = 1; i < length; i++)
        if ((unsigned char)bytes[i - 1] >= 0x80 && (unsigned char)bytes[i] >= 0x80)
            return true;
    return false;
}

void source_add_text(const struct source *source, struct buffer *out, const char *bytes,
                     size_t length, const char *charset)
{
    const char *declared = source->is_utf8 ? NULL : declared_encoding(charset);
    if (declared && convert(out, bytes, length, declared))
        return;
    if (!is_utf8(bytes, length) &&
        ((looks_chinese(bytes, length) && convert(out, bytes, length, "GB18030")) ||
         convert(out, bytes, length, "CP1252")))
        return;
    buffer_add_bytes(out, bytes, length);
}
