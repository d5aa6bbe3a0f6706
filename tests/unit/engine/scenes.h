/* Games for the engine's tests to think about. */
#pragma once

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/game/referee.h"
#include "server/engine/engine.h"
#include "tests/support/test.h"

enum { TEST_TABLE_BYTES = 1024 * 1024, TEST_NODES = 3000 };

/* From CREATE's keys. The moves may end the game, and are played under the opening. */
void scene_set(struct game *game, const char *settings, const char *moves);

/* Fails the test if the referee refuses it. */
void scene_play(struct game *game, struct action action);

/* With a limit of TEST_NODES. */
struct action scene_ask(const struct game *game, struct skill skill);

/* The name of the level's move. */
struct point_name scene_answer(const char *settings, const char *moves, int level, uint64_t seed);

/* Adds up to so many random stones, none of which ends the game. */
void scene_scatter(struct game *game, int stones, struct random *random);
