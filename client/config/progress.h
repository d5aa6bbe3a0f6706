/* What the profile keeps of lessons and puzzles. */
#pragma once

#include "client/config/profile.h"
#include "common/game/exercise.h"
#include "common/game/rule_traits.h"

enum { LEVELS_A_GRADE = 100, MAX_KEPT_GAMES = 20 };

bool progress_has_learnt(int lesson);
void progress_note_learnt(int lesson);

/* Each rule has its own. */
struct puzzle_progress {
    int level; /* the grade that suits the user, in hundredths */
    int tried;
    int solved;              /* without a slip */
    int seen[MAX_GRADE + 1]; /* by grade */
};

/* Someone new to puzzles starts by their strength against the computer. */
struct puzzle_progress progress_get(enum rule rule);
void progress_set(enum rule rule, const struct puzzle_progress *progress);

/* The level moves a whole grade at first, and settles where two puzzles in three are solved. */
void progress_score(struct puzzle_progress *progress, bool is_solved);

/* Keeps a game of the user's, as MISSED's keys, until it has been searched for a missed win and
 * that is solved. When every place is taken, each in turn gives way. */
void progress_keep_game(const char *game);

/* The game in that place, from 0; empty if there is none. */
struct profile_value progress_get_game(int place);
void progress_drop_game(int place);
