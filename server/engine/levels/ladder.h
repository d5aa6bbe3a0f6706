/* The ladder of skills, from 1 to 25. The lowest play at a glance and overlook much; the middle
 * ones stop to think more and more often; the highest always search, ever further. */
#pragma once

#include "common/base/random.h"
#include "server/engine/levels/search.h"

/* The level that stands in for a skill: in an opening's decisions, in how its work is timed and
 * shared out, and to clients that know no skills. Only skill 25 is level 10. */
int ladder_level(int skill);

/* False if the move is left to that level. It may be a foul, if there is no other. */
bool ladder_move(struct search *search, const struct position *position, int skill,
                 struct random *random, const struct limits *limits, struct point *move);
