/* How strong the user is, as the skill of the ladder that gives them an even game. The profile
 * keeps it. It moves in strides that halve each time the results turn, so it settles quickly. */
#pragma once

#include <stdbool.h>

#include "common/protocol/protocol.h"

struct strength {
    int skill;
    int stride; /* of the last change, below 0 if that was down; 0 for someone who has not played */
};

struct strength strength_get(void);
void strength_set(struct strength strength);

/* After a game that was won or lost at that strength. */
struct strength strength_after(struct strength strength, bool has_won);

/* Whom a skill suits, in a few words. */
const char *strength_describe(int skill);
