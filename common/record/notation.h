/* The words that several formats spell alike. */
#pragma once

#include "common/record/record.h"

/* Our format's first word; its version follows. */
#define NATIVE_MARK "fiveline/"
enum { NATIVE_VERSION = 1, NATIVE_TREE_VERSION = 2 };

/* Its words for the position to open at, and for `end` in struct tree. */
#define NATIVE_START "start=here"
#define NATIVE_END "end"

#define DIGITS "0123456789"
#define BLANKS " \t\n"

/* By colour; "none" for NO_STONE. */
extern const char *const COLOR_WORDS[MAX_PLAYERS + 1];

/* By shape, in our format. */
extern const char *const SHAPE_WORDS[SHAPE_COUNT];

/* h8, pass, keep, swap, extend, offer, count=3, offer=g7,g9 or pick=g7. */
void notation_write_action(struct buffer *out, const struct action *action);
bool notation_parse_action(const char *word, struct action *action);

/* What follows `key=` in the word, in either case; NULL if it starts otherwise. */
const char *notation_value(const char *word, const char *key);

/* Appends the words, cleaned, with one space between them and after what is there. */
void notation_add_words(struct buffer *out, const char *bytes, size_t length);

/* The same, but line breaks between the words are kept. */
void notation_add_lines(struct buffer *out, const char *bytes, size_t length);

/* Reads a year, a month and a day, in that order, whatever stands between them. */
bool notation_parse_date(const char *text, char date[RECORD_DATE_BYTES]);

/* Reads the digits at *cursor and moves past them; -1 if there are none or more than nine. */
int notation_take_number(const char **cursor);

/* These two move past blanks as well. The integer may be negative, and the comma a semicolon. */
bool notation_take_integer(const char **cursor, int *number);
bool notation_take_comma(const char **cursor);

/* The caller frees it. A percent sign without two hexadecimal digits stands for itself. */
char *notation_unescape(const char *text, size_t length);

bool notation_starts_with(const char *text, const char *prefix);

/* The rule that a league's or an opening's name points to, such as "Soosyrv-8". */
bool notation_guess_rule(const char *name, enum rule *rule);
