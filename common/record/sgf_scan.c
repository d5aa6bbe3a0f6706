#include "common/record/sgf_scan.h"

#include <ctype.h>
#include <string.h>

#include "common/record/formats.h"
#include "common/record/notation.h"

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

static size_t key_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]))
        length++;
    return length;
}

static bool is_property(const char *at)
{
    size_t length = key_length(at);
    return length > 0 && *skip_blanks(at + length) == '[';
}

static bool is_inside_a_value(const char *at)
{
    enum { MOST_BYTES = 4096 };
    for (int i = 0; i < MOST_BYTES && at[i] && at[i] != '['; i++)
        if (at[i] == ']')
            return true;
    return false;
}

/* Whether the text goes on as SGF does after a value. */
static bool is_syntax(const char *at)
{
    enum { MOST_MARKS = 64 };
    at = skip_blanks(at);
    if (*at == '[')
        return true;
    bool closes = false;
    for (int i = 0; i < MOST_MARKS && *at && strchr("();", *at); i++) {
        closes = *at == ')';
        at = skip_blanks(at + 1);
    }
    /* Any text may follow a game's last parenthesis. */
    return !*at || strchr("();", *at) || is_property(at) || (closes && !is_inside_a_value(at));
}

bool sgf_starts(const char *place)
{
    if (*place != '(')
        return false;
    const char *next = skip_blanks(place + 1);
    return *next == ';' ? is_syntax(next) : isupper((unsigned char)*next) && is_property(next);
}

/* In GBK and Shift JIS, a character's second byte may be a backslash or a bracket. A file's word
 * on its encoding cannot be trusted, so there what follows the bracket decides. */
static const char *end_of_value(const struct source *source, const char *start)
{
    for (const char *at = start; (at = strchr(at, ']')); at++) {
        const char *before = at;
        while (before > start && before[-1] == '\\')
            before--;
        bool is_doubtful = !source->is_utf8 && before > start && (unsigned char)before[-1] >= 0x80;
        if (is_doubtful ? is_syntax(at + 1) : (at - before) % 2 == 0)
            return at;
    }
    return NULL;
}

/* Old files spell keys out, with the short form in capitals: AddBlack is AB. */
static void take_key(struct sgf_scan *scan)
{
    size_t length = key_length(scan->at);
    bool has_capitals = false;
    for (size_t i = 0; i < length; i++)
        has_capitals |= isupper((unsigned char)scan->at[i]) != 0;
    bool is_spelled_out = has_capitals && length > 2;
    size_t kept = 0;
    for (size_t i = 0; i < length && kept < SGF_KEY_BYTES; i++)
        if (!is_spelled_out || !islower((unsigned char)scan->at[i]))
            scan->key[kept++] = (char)toupper((unsigned char)scan->at[i]);
    scan->key[kept < SGF_KEY_BYTES ? kept : 0] = '\0';
    scan->at += length;
}

static bool stop(struct sgf_scan *scan, const char *place, const char *cause)
{
    scan->builder->place = place;
    builder_fail(scan->builder, "%s", cause);
    scan->depth = 0;
    return false;
}

static bool take_value(struct sgf_scan *scan, struct sgf_value *value)
{
    const char *start = scan->at + 1;
    const char *end = end_of_value(scan->builder->source, start);
    scan->at = end ? end + 1 : start + strlen(start);
    if (!end)
        return stop(scan, start, "a value is not closed with ]");
    *value =
        (struct sgf_value){.bytes = start, .length = (size_t)(end - start), .node = scan->node};
    memcpy(value->key, scan->key, sizeof value->key);
    return true;
}

/* Games are often cut short, and then another follows. Only a root has these keys. */
static bool starts_a_root(const char *at)
{
    at = skip_blanks(at + 1);
    if (*at != ';')
        return false;
    at = skip_blanks(at + 1);
    return notation_starts_with(at, "GM[") || notation_starts_with(at, "FF[");
}

static void take_mark(struct sgf_scan *scan)
{
    char mark = *scan->at;
    scan->depth += (mark == '(') - (mark == ')');
    scan->node += mark == ';';
    scan->is_past_first_variation |= mark == ')';
    if (!strchr(BLANKS, mark))
        scan->key[0] = '\0';
    scan->at++;
}

/* A move without its brackets would otherwise be lost in silence. */
static void check_key_has_value(struct sgf_scan *scan)
{
    const char *key = scan->at;
    if (is_property(key) || scan->is_past_first_variation)
        return;
    scan->builder->place = key;
    builder_fail(scan->builder, "\"%.*s\" is not followed by a value in brackets",
                 (int)key_length(key), key);
}

bool sgf_scan_next(struct sgf_scan *scan, struct sgf_value *value)
{
    do {
        if (!*scan->at || (*scan->at == '(' && scan->depth > 0 && starts_a_root(scan->at)))
            return stop(scan, scan->at - 1, "the game is cut short: it is not closed with )");
        if (isalnum((unsigned char)*scan->at)) {
            check_key_has_value(scan);
            take_key(scan);
        } else if (*scan->at != '[') {
            take_mark(scan);
        } else if (take_value(scan, value) && !scan->is_past_first_variation) {
            return true;
        }
    } while (scan->depth > 0);
    return false;
}

const char *sgf_value_text(struct source *source, const struct sgf_value *value,
                           const char *charset, struct buffer *text)
{
    struct buffer escaped = {0};
    struct buffer plain = {0};
    source_add_text(source, &escaped, value->bytes, value->length, charset);
    for (const char *at = buffer_text(&escaped); *at; at++) {
        bool is_escaped = at[0] == '\\' && at[1];
        at += is_escaped;
        if (!is_escaped || *at != '\n')
            buffer_add_bytes(&plain, at, 1);
    }
    buffer_clear(text);
    notation_add_words(text, plain.bytes, plain.length);
    buffer_free(&plain);
    buffer_free(&escaped);
    return buffer_text(text);
}
