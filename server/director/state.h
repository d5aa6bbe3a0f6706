/* The data that the files of this folder share. From outside, read it, and change it only through
 * director.h and news.h. */
#pragma once

#include "server/room/state.h"
#include "server/tournament/decide.h"

struct director {
    struct directors *directors;
    UT_hash_handle hh;
    struct tournament tournament;

    struct peer_address *peer; /* that it and its games count against; NULL after a restart */
    bool is_stored;
    bool is_filed;

    struct director_request *requests;
    bool is_busy; /* a request is being paired or stored */

    /* The entrants who are not withdrawn, kept in memory so that they can be seated while away. */
    struct player *players[MAX_ENTRANTS];
    int player_count;
    struct id_index watchers; /* sessions, by serial */

    /* Of this round and the last, by the round's parity and the opener's number. */
    int64_t lobbies[2][MAX_ENTRANTS + 1];

    struct event *timer;
    int64_t round_at_ms; /* these two may be NEVER_MS */
    int64_t news_at_ms;
    int64_t retry_at_ms; /* after a failure, it starts nothing of its own until then */
};

/* A server's tournaments: those that are not over, and any other while it is being asked about. */
struct directors {
    struct rooms *rooms;
    struct job_thread *thread;
    struct director *by_id;
    struct id_index watched; /* directors, by the serial of the session that watches */
    int64_t last_id;
};

/* Work for that thread, such as pairing. */
struct director_job {
    struct job job;
    void (*run)(struct director_job *job);
};

struct director *director_by_id(const struct directors *directors, int64_t id);

/* Has the loop advance it before it next waits. */
void director_wake(struct director *director);

/* The disk has failed it. */
void director_put_off(struct director *director);

/* Makes `players` agree with the tournament. Those who are new to it must be in memory. */
void director_hold_players(struct director *director);

/* Applies a change that has been stored. */
void director_apply(struct director *director, const struct tournament_change *change);

/* The lobby of the entrant's running game, or NULL. */
struct room *director_find_board(const struct director *director, int entrant);
