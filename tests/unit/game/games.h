/* Games for tests: spelled out, or played at random. */
#pragma once

#include "common/base/random.h"
#include "common/game/referee.h"

struct point point_named(const char *name);

/* Frees the game that was there. Takes CREATE's keys, such as "rule=renju opening=free". */
void start_game(struct game *game, const char *settings);

/* A point or "pass"; keep, swap, extend or offer; a count; "+g7,g9" to offer; "!g7" to pick. */
struct action action_named(const char *word);

/* Plays such words, with spaces between them. All must be allowed. */
void play(struct game *game, const char *words);

/* The action must be refused, with that code and with `part` in the sentence. */
void assert_refused(struct game *game, const char *word, enum error code, const char *part);

/* Where a point goes when a square board is turned or mirrored. */
struct point turned(const struct rules *rules, struct point at, int symmetry);

/* Starts any game that can be created, with sides up to max_side. *game is uninitialised. */
void start_random_game(struct game *game, int max_side, struct random *random);

/* Mostly of the kind that is due, and near the centre; it may well be illegal. */
struct action random_action(const struct game *game, struct random *random);
