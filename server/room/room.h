/* A lobby, brought to life: its members, its queue of requests, its timer and its thinking AIs.
 *
 * One request at a time is decided, stored, applied and sent, so what the lobby holds is always on
 * disk, and a failed commit needs no rollback. */
#pragma once

#include "server/lobby/decide.h"
#include "server/session/session.h"

struct member {
    struct room *room;
    struct player *player;
    bool is_watching; /* connected, and without a seat */
    struct member *prev_in_room;
    struct member *next_in_room;
    struct member *prev_of_player;
    struct member *next_of_player;
};

struct room {
    struct server *server;
    UT_hash_handle hh;
    struct peer_address *peer; /* that opened it; NULL after a restart */

    struct member *holders; /* those with seats, and an absent creator */
    struct member *watchers;
    int watcher_count;

    struct room_request *requests;
    struct commit *commit; /* in flight */
    int64_t journal_entries;
    bool is_stored;
    bool is_closing;
    bool is_stalled; /* the last commit failed: time stands until one succeeds */

    struct event *timer;
    int64_t timer_at_ms; /* these four may be NEVER_MS */
    int64_t retry_at_ms;
    int64_t watchers_news_at_ms;
    int64_t deserted_since_ms;

    struct {
        struct ai_job *move;
        int64_t move_turn; /* that has been given to an AI */
        int64_t paced_turn;
        int64_t start_at_ms;
        struct ai_job *draw;
        int draw_seat; /* that is answering */
        int64_t draw_turn;
        bool is_counted;
    } ai;

    bool is_listed;

    struct lobby lobby;
};

/* The room is nobody's to find until its first request has been stored. peer may be NULL. */
struct room *room_new(struct server *server, const struct lobby *lobby, struct peer_address *peer);
void room_free(struct room *room);

/* Whatever state it is in. */
struct room *room_by_id(const struct server *server, int64_t id);

/* As a client may find it. */
struct room *room_find(const struct server *server, int64_t id, struct problem *problem);

/* As room_find, and quicker for the room that the player entered last. */
struct room *room_find_for(const struct player *player, int64_t id, struct problem *problem);

/* Does whatever is due: after any change, this is all that has to be called. It frees nothing. */
void room_advance(struct room *room);
