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
static const char *next_bracket(const struct source *source, const char *start)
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

static bool leaves_a_bracket_open(const struct source *source, const char *start, const char *end)
{
    while (end > start && end[-1] != '[' && end[-1] != ']')
        end--;
    bool may_be_half = !source->is_utf8 && end - start > 1 && (unsigned char)end[-2] >= 0x80;
    return end > start && end[-1] == '[' && !may_be_half;
}

/* Some servers write a name such as [club]ann without its escape. Only then does a bracket follow
 * that closes nothing else. */
static const char *end_of_value(const struct source *source, const char *start)
{
    enum { MOST_BYTES = 1024 };
    const char *end = next_bracket(source, start);
    if (!end || !leaves_a_bracket_open(source, start, end))
        return end;
    int depth = 1;
    for (const char *at = end + 1; *at && at < end + MOST_BYTES; at++) {
        if (*at == ';' && is_property(at + 1))
            break;
        depth += (*at == '[') - (*at == ']');
        if (depth == 0)
            return is_syntax(at + 1) ? at : end;
        at += at[0] == '\\' && at[1];
    }
    return end;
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
    if (!scan->is_quiet)
        builder_fail_game(scan->builder, cause);
    scan->has_ended = true;
    return false;
}

static bool take_value(struct sgf_scan *scan, struct sgf_item *value)
{
    const char *start = scan->at + 1;
    const char *end = end_of_value(scan->builder->source, start);
    scan->at = end ? end + 1 : start + strlen(start);
    if (!end)
        return stop(scan, start, "a value is not closed with ]");
    *value = (struct sgf_item){SGF_VALUE, .bytes = start, .length = (size_t)(end - start)};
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

/* False for a blank, or for anything that SGF does not know. */
static bool take_mark(struct sgf_scan *scan, struct sgf_item *item)
{
    char mark = *scan->at++;
    if (!strchr(BLANKS, mark))
        scan->key[0] = '\0';
    if (!strchr("();", mark))
        return false;
    scan->depth += (mark == '(') - (mark == ')');
    scan->has_ended = scan->depth == 0;
    scan->is_between_variations = mark == ')';
    *item = (struct sgf_item){.kind = mark == '(' ? SGF_OPEN : mark == ')' ? SGF_CLOSE : SGF_NODE};
    return true;
}

/* A move without its brackets would otherwise be lost in silence. */
static void check_key_has_value(struct sgf_scan *scan)
{
    const char *key = scan->at;
    if (scan->is_quiet || scan->is_between_variations || is_property(key))
        return;
    scan->builder->place = key;
    builder_fail(scan->builder, "\"%.*s\" is not followed by a value in brackets",
                 (int)key_length(key), key);
}

bool sgf_scan_next(struct sgf_scan *scan, struct sgf_item *item)
{
    while (!scan->has_ended) {
        if (!*scan->at || (*scan->at == '(' && scan->depth > 0 && starts_a_root(scan->at)))
            return stop(scan, scan->at - 1, "the game is cut short: it is not closed with )");
        if (isalnum((unsigned char)*scan->at)) {
            check_key_has_value(scan);
            take_key(scan);
        } else if (*scan->at == '[' ? take_value(scan, item) : take_mark(scan, item)) {
            return true;
        }
    }
    return false;
}

/* As nearly all values are. */
static bool is_plain(const struct sgf_item *value)
{
    size_t length = 0;
    while (isalnum((unsigned char)value->bytes[length]) || value->bytes[length] == ':')
        length++;
    return length == value->length;
}

const char *sgf_value_text(struct source *source, const struct sgf_item *value, const char *charset,
                           bool keeps_lines, struct buffer *text)
{
    buffer_clear(text);
    if (is_plain(value)) {
        buffer_add_bytes(text, value->bytes, value->length);
        return buffer_text(text);
    }
    struct buffer escaped = {0};
    struct buffer plain = {0};
    source_add_text(source, &escaped, value->bytes, value->length, charset);
    for (const char *at = buffer_text(&escaped); *at; at++) {
        bool is_escaped = at[0] == '\\' && at[1];
        at += is_escaped;
        if (!is_escaped || *at != '\n')
            buffer_add_bytes(&plain, at, 1);
    }
    (keeps_lines ? notation_add_lines : notation_add_words)(text, plain.bytes, plain.length);
    buffer_free(&plain);
    buffer_free(&escaped);
    return buffer_text(text);
}
