#include "common/text/text.h"

#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

enum { MAX_CHARACTER_BYTES = 4 };
enum { BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_COMMA = 0x3001 };

static const char *character_fault(int32_t character)
{
    if (character == INVALID_CHARACTER)
        return "invalid UTF-8";
    if (character < 0x20 || (character >= 0x7f && character < 0xa0))
        return "a control character";
    if (character == 0x2028 || character == 0x2029)
        return "a line separator";
    if (character == 0x061c || character == 0x200e || character == 0x200f ||
        (character >= 0x202a && character <= 0x202e) ||
        (character >= 0x2066 && character <= 0x2069))
        return "a character that changes the direction of text";
    return NULL;
}

size_t text_next_character(const char *bytes, size_t length, int32_t *character)
{
    *character = (unsigned char)bytes[0];
    if (*character < 0x80)
        return 1;
    utf8proc_ssize_t used =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, character);
    if (used > 0)
        return (size_t)used;
    *character = INVALID_CHARACTER;
    return 1;
}

const char *text_fault(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        int32_t character;
        at += text_next_character(bytes + at, length - at, &character);
        const char *fault = character_fault(character);
        if (fault)
            return fault;
    }
    return NULL;
}

void text_add_cleaned(struct buffer *out, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        int32_t character;
        size_t used = text_next_character(bytes + at, length - at, &character);
        if (character_fault(character))
            buffer_add(out, "?");
        else
            buffer_add_bytes(out, bytes + at, used);
        at += used;
    }
}

void text_copy(char *place, size_t size, const char *text)
{
    const char *fitting = !text ? "" : strlen(text) < size ? text : "?";
    memcpy(place, fitting, strlen(fitting) + 1);
}

int text_count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += text_starts_character(*text);
    return count;
}

int text_width_cells(const char *text)
{
    int cells = 0;
    for (size_t at = 0, length = strlen(text); at < length;) {
        int32_t character;
        at += text_next_character(text + at, length - at, &character);
        cells += text_character_cells(character);
    }
    return cells;
}

bool text_is_space(int32_t character)
{
    return character == BYTE_ORDER_MARK || character == ZERO_WIDTH_SPACE ||
           utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

void text_add_character(struct buffer *out, int32_t character)
{
    utf8proc_uint8_t bytes[MAX_CHARACTER_BYTES];
    buffer_add_bytes(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

bool text_starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0) != 0x80;
}

int text_character_cells(int32_t character)
{
    if (character == INVALID_CHARACTER)
        return 1;
    int cells = wcwidth((wchar_t)character);
    return cells >= 0 ? cells : utf8proc_charwidth(character);
}

/* Only for these: NFKC would also rewrite the fractions and ellipses in a comment. */
int32_t text_fold_full_width(int32_t character)
{
    int32_t folded;
    bool is_ascii = utf8proc_get_property(character)->decomp_type == UTF8PROC_DECOMP_TYPE_WIDE &&
                    utf8proc_decompose_char(character, &folded, 1,
                                            UTF8PROC_COMPOSE | UTF8PROC_COMPAT, NULL) == 1 &&
                    folded < 0x80;
    return is_ascii ? folded : character;
}

void text_add_folded(struct buffer *out, const char *text)
{
    size_t start = out->length;
    bool is_spaced = false;
    buffer_add(out, "");
    for (size_t at = 0, length = strlen(text); at < length;) {
        int32_t character;
        at += text_next_character(text + at, length - at, &character);
        if (text_is_space(character)) {
            is_spaced = out->length > start;
            continue;
        }
        buffer_add(out, is_spaced ? " " : "");
        is_spaced = false;
        text_add_character(out,
                           character == IDEOGRAPHIC_COMMA ? ',' : text_fold_full_width(character));
    }
}

size_t text_span(const char *text, bool of_spaces)
{
    size_t at = 0;
    while (text[at]) {
        int32_t character;
        size_t used =
            text_next_character(text + at, strnlen(text + at, MAX_CHARACTER_BYTES), &character);
        if (text_is_space(character) != of_spaces)
            break;
        at += used;
    }
    return at;
}
