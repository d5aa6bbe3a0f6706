#include "common/text/name.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/text/text.h"

static const char RESERVED_PREFIX[] = "ai-";
static const char BOARD_MARKS[] = ".!()[]";

/* Case-folded letters that pass for a Latin one (or a hyphen) in one case or the other. */
static const struct {
    char plain;
    const char *others;
} LOOK_ALIKES[] = {
    {'a', "аαɑꓮᎪ"}, {'b', "вβꓐᏴ"},   {'c', "сꓚᏟ"},     {'d', "ԁꓓᎠ"},  {'e', "еεꓰᎬ"}, {'f', "ꓝ"},
    {'g', "ɡꓖᏀ"},   {'h', "нηһհꓧᎻ"}, {'i', "іιıӏɩꓲᎥ"}, {'j', "јϳꓙᎫ"}, {'k', "кκꓗᏦ"}, {'l', "ꓡᏞ"},
    {'m', "мμꓟᎷ"},  {'n', "νոꓠ"},    {'o', "оοօꓳ"},    {'p', "рρꓑᏢ"}, {'q', "ԛ"},    {'r', "ꓣᎡ"},
    {'s', "ѕꓢᏚ"},   {'t', "тτꓔᎢ"},   {'u', "սꓴ"},      {'v', "ѵꓦᏙ"},  {'w', "ԝꓪᎳ"},  {'x', "хχꓫ"},
    {'y', "уυүꓬ"},  {'z', "ζꓜᏃ"},    {'-', "ーᅳـ"},
};

/* Takes valid UTF-8. */
static const char *next_character(const char *text, int32_t *character)
{
    return text + text_next_character(text, strlen(text), character);
}

static bool is_between(int32_t character, utf8proc_category_t first, utf8proc_category_t last)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category >= first && category <= last;
}

static bool is_mark(int32_t character)
{
    return is_between(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

static bool is_invisible(int32_t character)
{
    return utf8proc_get_property(character)->ignorable;
}

static bool belongs_in_a_name(int32_t character)
{
    return character == '_' || character == '-' ||
           (is_between(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_ND) &&
            !is_invisible(character));
}

bool name_check(const char *name, struct problem *problem)
{
    const char *fault = text_fault(name, strlen(name));
    if (fault)
        return refuse(problem, ERROR_SYNTAX, "the name contains %s", fault);
    int length = text_count_characters(name);
    if (length < 1 || length > MAX_NAME_CHARACTERS)
        return refuse(problem, ERROR_SYNTAX, "a name is 1 to %d characters long, not %d",
                      MAX_NAME_CHARACTERS, length);
    for (const char *at = name; *at;) {
        int32_t character;
        const char *next = next_character(at, &character);
        if (!belongs_in_a_name(character) || (at == name && is_mark(character)))
            return refuse(problem, ERROR_SYNTAX,
                          "a name is made of letters, digits, _ and -, so \"%.*s\" cannot be in it",
                          (int)(next - at), at);
        at = next;
    }
    return true;
}

static void add_plainly(struct buffer *key, const char *character, size_t length)
{
    for (int i = 0; length > 1 && i < COUNT_OF(LOOK_ALIKES); i++) {
        if (memmem(LOOK_ALIKES[i].others, strlen(LOOK_ALIKES[i].others), character, length)) {
            buffer_add_bytes(key, &LOOK_ALIKES[i].plain, 1);
            return;
        }
    }
    buffer_add_bytes(key, character, length);
}

char *name_key(const char *name)
{
    /* Decomposed, so that a look-alike with an accent on it is still found. */
    utf8proc_uint8_t *mapped;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &mapped,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    char *folded = (char *)mapped;
    if (!folded)
        return memory_copy_text(name);
    struct buffer key = {0};
    for (const char *at = folded; *at;) {
        int32_t character;
        const char *next = next_character(at, &character);
        add_plainly(&key, at, (size_t)(next - at));
        at = next;
    }
    char *snug = memory_copy_text(buffer_text(&key));
    buffer_free(&key);
    free(folded);
    return snug;
}

bool name_equal(const char *a, const char *b)
{
    char *key_a = name_key(a);
    char *key_b = name_key(b);
    bool equal = strcmp(key_a, key_b) == 0;
    free(key_a);
    free(key_b);
    return equal;
}

bool name_is_reserved(const char *name)
{
    char *key = name_key(name);
    bool reserved = strncmp(key, RESERVED_PREFIX, strlen(RESERVED_PREFIX)) == 0;
    free(key);
    return reserved;
}

static bool is_a_visible_cell(const char *symbol)
{
    enum { BLANK_BRAILLE = 0x2800 };
    if (text_fault(symbol, strlen(symbol)) || text_count_characters(symbol) != 1)
        return false;
    int32_t character;
    next_character(symbol, &character);
    return is_between(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_SO) &&
           !is_mark(character) && !is_invisible(character) && character != BLANK_BRAILLE &&
           utf8proc_charwidth(character) == 1;
}

bool name_check_unreserved(const char *name, struct problem *problem)
{
    return !name_is_reserved(name) ||
           refuse(problem, ERROR_NAME_TAKEN, "names that begin ai- are the AIs'");
}

bool symbol_check(const char *symbol, struct problem *problem)
{
    if (is_a_visible_cell(symbol) && !strchr(BOARD_MARKS, symbol[0]))
        return true;
    return refuse(problem, ERROR_BAD_OPTION,
                  "a symbol is one character, one cell wide, and not a space or one of %s",
                  BOARD_MARKS);
}
