/* Pairs of players, who play legal games with a clock that nobody ever wins. Black opens the lobby.
 */
#pragma once

#include "common/game/point.h"
#include "tests/bench/samples.h"
#include "tests/bench/testbed.h"

struct setup {
    const char *rule;
    int side;
    int stones; /* on the board when the game begins */
};

extern const struct setup USUAL_SETUP;
extern const struct setup FULL_SETUP; /* the largest board, with ten points left */

struct pair {
    struct bench_client *black;
    struct bench_client *white;
    struct setup setup;
    int serial; /* of the game, for a server that does not number lobbies */
    int lobby;
    int ply;         /* of the last move sent */
    int64_t sent_ns; /* when; 0 once it has been timed */
};

struct point_name pair_point(const struct pair *pair, int ply);

/* The stones of its setup, with commas between them. */
void pair_write_moves(struct buffer *out, const struct pair *pair);

/* These three are about the last move sent. */
struct bench_client *pair_mover(const struct pair *pair);
struct bench_client *pair_opponent(const struct pair *pair);
void pair_expect_move(const struct pair *pair, struct bench_client *client);

struct pairs {
    struct testbed *testbed;
    struct pair *items;
    int count;
};

/* Connects the players. Freeing the pairs leaves them connected, and their games open. */
struct pairs pairs_seat(struct testbed *testbed, int count);
void pairs_free(struct pairs *pairs);

/* Each of these is done by all the pairs at once, and waited for. */
void pairs_open(struct pairs *pairs, struct setup setup);
void pairs_join(struct pairs *pairs);
void pairs_move(struct pairs *pairs, int moves_each);
void pairs_leave(struct pairs *pairs);

/* Seats, opens, joins, and plays until the opening is over and the clocks run. */
struct pairs pairs_start(struct testbed *testbed, int count);

/* Moves by one pair after another, evenly paced, without waiting for the answers. Returns how many
 * milliseconds each move took to reach both players. */
struct samples pairs_play_paced(struct pairs *pairs, int moves_per_second, int moves);
