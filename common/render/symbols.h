/* What a player's stones look like in text, unless the player chose a symbol. */
#pragma once

#include "common/game/rules.h"

/* For a seat or a colour, from 1. */
const char *symbol_default(int number);

/* `taken` holds the symbols in use by number, with NULL or "" for none. The number's own does not
 * count. */
bool symbol_is_free(const char *const taken[MAX_PLAYERS + 1], int number, const char *symbol);

/* That number's default if it is free, and otherwise the first default that is. */
const char *symbol_find_free(const char *const taken[MAX_PLAYERS + 1], int number);
