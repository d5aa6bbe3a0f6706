/* What the values of SGF's properties mean, as the programs of five in a row write them. */
#pragma once

#include "common/record/record.h"

/* By shape. */
extern const char *const SGF_SHAPE_KEYS[SHAPE_COUNT];

/* False if it is no number, and the rule is then left as it was. */
bool sgf_parse_rule_number(const char *text, enum rule *rule);

/* By its initial; NO_STONE for any other. */
int sgf_parse_color(const char *text);

/* Such as "W+R", "0:1", "Black wins" or "白胜". The winner is a colour. */
bool sgf_parse_result(const char *text, struct outcome *result);

/* The two letters at the start of the text. The point may be off the board. */
bool sgf_parse_point(const struct rules *rules, const char *text, struct point *point);

/* A point of the board, or the top left and bottom right corners of a rectangle on it. */
bool sgf_parse_rectangle(const struct rules *rules, const char *text, struct point *from,
                         struct point *to);
