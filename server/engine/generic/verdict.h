/* Five in a row on an unbounded board: who has won once black, white and black have moved? */
#pragma once

#include "common/base/problem.h"

enum { VERDICT_MAX_STONES = 100000, VERDICT_MAX_COORDINATE = 1000000000 };

/* Reads "[[x,y,colour],…]", with 0 for black and 1 for white. *winner is a colour or NO_STONE. */
bool verdict_judge(const char *text, int *winner, struct problem *problem);
