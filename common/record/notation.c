#include "common/record/notation.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/action_codec.h"
#include "common/text/text.h"

enum { MAX_NUMBER_DIGITS = 9, FIRST_YEAR = 1000, LAST_YEAR = 9999, MONTHS = 12, MOST_DAYS = 31 };

const char *const COLOR_WORDS[MAX_PLAYERS + 1] = {
    "none", "black", "white", "color3", "color4", "color5", "color6", "color7", "color8",
};

const char *const SHAPE_WORDS[SHAPE_COUNT] = {"none", "cross", "circle", "square", "triangle"};

/* Leagues and openings whose names have no rule's name in them. The first that is found decides. */
static const struct {
    const char *part;
    enum rule rule;
} RULE_HINTS[] = {
    {"free", RULE_FREESTYLE},  {"fastgame", RULE_FREESTYLE}, {"rif", RULE_RENJU},
    {"yamaguchi", RULE_RENJU}, {"soosyrv", RULE_RENJU},      {"soosõrv", RULE_RENJU},
    {"taraguchi", RULE_RENJU}, {"tarannikov", RULE_RENJU},   {"sakata", RULE_RENJU},
    {"swap2", RULE_STANDARD},
};

void notation_write_action(struct buffer *out, const struct action *action)
{
    static const char *const PREFIXES[] = {
        [ACTION_MOVE] = "",        [ACTION_SWAP] = "",      [ACTION_COUNT] = "count=",
        [ACTION_OFFER] = "offer=", [ACTION_PICK] = "pick=",
    };
    buffer_add(out, PREFIXES[action->kind]);
    action_write_word(out, action);
}

bool notation_parse_action(const char *word, struct action *action)
{
    const char *count = notation_value(word, "count");
    const char *offers = notation_value(word, "offer");
    const char *pick = notation_value(word, "pick");
    int choice = words_find(CHOICE_NAMES, CHOICE_COUNT, word);
    struct problem ignored;
    if (choice >= 0) {
        *action = (struct action){.kind = ACTION_SWAP, .choice = (enum choice)choice};
        return true;
    }
    if (count) {
        *action = (struct action){.kind = ACTION_COUNT};
        return number_parse_int(count, 1, MAX_OFFERS, &action->count);
    }
    if (offers)
        return action_parse_word(offers, ANSWER_OFFER, action, &ignored) && action->count >= 1 &&
               action->count <= MAX_OFFERS;
    *action = (struct action){.kind = pick ? ACTION_PICK : ACTION_MOVE};
    return point_parse(pick ? pick : word, &action->at);
}

const char *notation_value(const char *word, const char *key)
{
    size_t length = strlen(key);
    return notation_starts_with(word, key) && word[length] == '=' ? word + length + 1 : NULL;
}

/* In bytes; 0 if the text starts with anything else. */
static size_t blank_length(const char *bytes, size_t length)
{
    int32_t character;
    size_t used = text_next_character(bytes, length, &character);
    return (character >= '\t' && character <= '\r') || text_is_space(character) ? used : 0;
}

static void add_words(struct buffer *out, const char *bytes, size_t length, bool keeps_lines)
{
    int breaks = 0;
    for (size_t start = 0; start < length;) {
        size_t end = start;
        size_t blank = 0;
        while (end < length && (blank = blank_length(bytes + end, length - end)) == 0)
            end++;
        if (end > start && out->length > 0 && breaks == 0)
            buffer_add(out, " ");
        for (; end > start && breaks > 0; breaks--)
            buffer_add(out, "\n");
        text_add_cleaned(out, bytes + start, end - start);
        breaks += keeps_lines && out->length > 0 && end < length && bytes[end] == '\n';
        start = end + blank;
    }
}

void notation_add_words(struct buffer *out, const char *bytes, size_t length)
{
    add_words(out, bytes, length, false);
}

void notation_add_lines(struct buffer *out, const char *bytes, size_t length)
{
    add_words(out, bytes, length, true);
}

int notation_take_number(const char **cursor)
{
    size_t digits = strspn(*cursor, DIGITS);
    int number = digits > 0 && digits <= MAX_NUMBER_DIGITS ? (int)strtol(*cursor, NULL, 10) : -1;
    *cursor += digits;
    return number;
}

bool notation_take_integer(const char **cursor, int *number)
{
    bool is_negative = **cursor == '-';
    *cursor += is_negative;
    *number = notation_take_number(cursor);
    *cursor += strspn(*cursor, " \t");
    if (*number < 0)
        return false;
    *number = is_negative ? -*number : *number;
    return true;
}

bool notation_take_comma(const char **cursor)
{
    if (**cursor != ',' && **cursor != ';')
        return false;
    *cursor += 1 + strspn(*cursor + 1, " \t");
    return true;
}

char *notation_unescape(const char *text, size_t length)
{
    char *plain = memory_alloc(length + 1, 1);
    for (size_t from = 0, to = 0; from < length; from++, to++) {
        plain[to] = text[from];
        if (text[from] != '%' || from + 2 >= length || !isxdigit((unsigned char)text[from + 1]) ||
            !isxdigit((unsigned char)text[from + 2]))
            continue;
        long byte = strtol((char[]){text[from + 1], text[from + 2], '\0'}, NULL, 16);
        plain[to] = (char)(byte ? byte : '?');
        from += 2;
    }
    return plain;
}

static int take_next_number(const char **cursor)
{
    *cursor += strcspn(*cursor, DIGITS);
    return notation_take_number(cursor);
}

bool notation_parse_date(const char *text, char date[RECORD_DATE_BYTES])
{
    int year = take_next_number(&text);
    int month = take_next_number(&text);
    int day = take_next_number(&text);
    if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > MONTHS || day < 1 ||
        day > MOST_DAYS)
        return false;
    snprintf(date, RECORD_DATE_BYTES, "%d-%02d-%02d", year, month, day);
    return true;
}

bool notation_starts_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool notation_guess_rule(const char *name, enum rule *rule)
{
    /* From the last, as "Renju standard" is Renju. */
    for (int i = RULE_COUNT - 1; i >= 0; i--) {
        if (strcasestr(name, RULE_TRAITS[i].record_name)) {
            *rule = (enum rule)i;
            return true;
        }
    }
    for (int i = 0; i < COUNT_OF(RULE_HINTS); i++) {
        if (strcasestr(name, RULE_HINTS[i].part)) {
            *rule = RULE_HINTS[i].rule;
            return true;
        }
    }
    return false;
}
