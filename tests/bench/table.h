/* Pairs of players, who play legal games with a clock that nobody ever wins. The host is black. */
#pragma once

#include "common/game/point.h"
#include "tests/bench/samples.h"
#include "tests/bench/stage.h"

struct setup {
    const char *rule;
    int side;
    int stones; /* on the board when the game begins */
};

extern const struct setup USUAL_SETUP;

struct table {
    struct client *host;
    struct client *guest;
    struct setup setup;
    int serial; /* of the game, for a server that does not number lobbies */
    int lobby;
    int ply;         /* of the last move sent */
    int64_t sent_ns; /* when; 0 once it has been timed */
};

struct point_name table_point(const struct table *table, int ply);

/* These three are about the last move sent. */
struct client *table_mover(const struct table *table);
struct client *table_opponent(const struct table *table);
void table_expect_move(const struct table *table, struct client *client);

struct tables {
    struct stage *stage;
    struct table *items;
    int count;
};

/* Connects the players. Freeing the tables leaves them connected, and their games open. */
struct tables tables_seat(struct stage *stage, int count);
void tables_free(struct tables *tables);

/* Each of these is done at all the tables at once, and waited for. */
void tables_open(struct tables *tables, struct setup setup);
void tables_join(struct tables *tables);
void tables_move(struct tables *tables, int moves_each);
void tables_leave(struct tables *tables);

/* Seats, opens, joins, and plays until the opening is over and the clocks run. */
struct tables tables_start(struct stage *stage, int count);

/* Moves at one table after another, evenly paced, without waiting for the answers. Returns how many
 * milliseconds each move took to reach both players. */
struct samples tables_play_paced(struct tables *tables, int moves_per_second, int moves);
