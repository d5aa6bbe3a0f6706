/* One game of a match. The players are A and B, 0 and 1; A has black in the even-numbered games,
 * counting from 0. */
#pragma once

#include "common/protocol/points.h"
#include "server/engine/engine.h"
#include "server/engine/gomocup/driver.h"

enum { SIDE_COUNT = 2, NO_SIDE = -1 };

extern const char *const SIDE_NAMES[SIDE_COUNT];

/* A level of the built-in engine, or an outside program if driver.command is set. */
struct match_player {
    const char *name;
    struct skill skill;
    struct search search;
    struct driver driver;
    int64_t move_ms;
    uint64_t move_nodes; /* level 10's limit in the place of the time, or 0 */
};

struct time_used {
    int64_t moves;
    int64_t total_ms;
    int64_t longest_ms;
};

struct match_game {
    int number;
    int half_points; /* A's */
    int forfeiter;   /* NO_SIDE, or the one whose fault voids the game */
    struct problem fault;
    struct time_used times[SIDE_COUNT];
};

/* Plays on from the opening in *game. False if it was stopped first. */
bool match_game_play(struct match_game *result, struct match_player *players, struct game *game,
                     int64_t grace_ms, const atomic_bool *stop);

/* As a line without its end, and back. */
void match_game_write(struct buffer *out, const struct match_game *result, const struct game *game);
bool match_game_read(struct buffer *text, struct match_game *result, struct problem *problem);
