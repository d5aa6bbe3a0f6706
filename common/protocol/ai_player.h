/* Which AI sits in a seat. */
#pragma once

#include <stdint.h>

enum { AI_ENGINE_NAME_BYTES = 18 }; /* "ai-" and the name make a player's name */

struct ai_player {
    int level;
    int exact; /* perfect once this many points or fewer are empty */
    uint64_t seed;
    char engine[AI_ENGINE_NAME_BYTES]; /* an outside program; empty for the built-in engine */
    int skill;                         /* of the ladder, for which `level` then stands in; or 0 */
};
