/* The words after `tournament`: a verb, the tournament's number, and whatever the verb takes. */
#pragma once

#include "client/config/options.h"

/* The next word that is no option. */
bool tournament_options_take_word(struct options *options, const char *word,
                                  struct problem *problem);

/* Once all have been taken. */
bool tournament_options_check(const struct options *options, struct problem *problem);
