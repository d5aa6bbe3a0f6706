/* What both ends of the Gomocup protocol share. A point is "x,y" from 0, which is used as it is. */
#pragma once

#include "common/game/board.h"

/* A stone's third number in BOARD. */
enum { GOMOCUP_OWN = 1, GOMOCUP_OPPONENTS = 2 };

/* False, with bad-option, unless the game is five in a row between two players. */
bool gomocup_check_rules(const struct rules *rules, struct problem *problem);

/* False if the point is off the board or has a stone. */
bool gomocup_check_empty(const struct board *board, struct point at, struct problem *problem);

/* If the line starts with that word, in either case: what follows, less spaces. Else NULL. */
const char *gomocup_after(const char *line, const char *word);

/* Reads exactly `count` numbers of at most four digits, with commas or spaces between them. */
bool gomocup_parse_numbers(const char *text, int count, int *numbers);
