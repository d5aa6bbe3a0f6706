/* A room is a lobby at run time: its members, its queue of requests, its timer and its AIs.
 *
 * One request at a time is decided, stored, applied and sent, so what the lobby holds is always on
 * disk, and a failed commit needs no rollback. Each function here leaves the room up to date: its
 * clocks run, its AIs think and its timer is set. A room is freed only from the event loop. */
#pragma once

#include "server/room/game_end.h"
#include "server/room/request_queue.h"

/* After the fields that the server lends have been set, and the rest zeroed. */
void rooms_init(struct rooms *rooms);

/* No commit may be in flight. What is stored stays. */
void rooms_free(struct rooms *rooms);

/* Hooks run in the order in which they were added. */
void rooms_add_hook(struct rooms *rooms, struct game_end_hook hook);

/* After recovery, and when the configuration has changed, since deadlines may have moved. */
void rooms_advance_all(struct rooms *rooms);

/* The player has connected or gone. They stop watching, the rooms where they sit are told, and if
 * they are connected they get those rooms' snapshots, and their invitations. */
void rooms_update_presence(struct player *player);

struct room_options {
    struct owner owner;                       /* a player, or the server */
    int64_t reserved[MAX_PLAYERS + 1];        /* by seat: who alone may sit there, or NO_PLAYER */
    struct player *invitees[MAX_PLAYERS + 1]; /* by seat, or NULL: reserved, and told so */
    enum bots bots;
    struct settings settings;  /* taken over */
    const char *code;          /* for a private one; NULL to make one up */
    struct peer_address *peer; /* that the room counts against, or NULL */
};

/* The room is stored together with its first request, which may be an empty one, and cannot be
 * found before that. If the request fails, there is no room. A room closes when it has been idle
 * for games.idle_lobby_seconds, or sooner if it passes to nobody. */
void room_open(struct rooms *rooms, const struct room_options *options, struct room_request first);

/* For recovery: takes over a lobby that is already stored. */
void room_restore(struct rooms *rooms, const struct lobby *lobby);

/* Takes back a room that has just been restored. The database is left as it is. */
void room_discard(struct room *room);

/* It closes as soon as no game is running. */
void room_dismiss(struct room *room);

/* As a client may find it. */
struct room *room_find(const struct rooms *rooms, int64_t id, struct problem *problem);

/* As room_find, and quicker for the room that the player entered last. */
struct room *room_find_for(const struct rooms *rooms, const struct player *player, int64_t id,
                           struct problem *problem);

void room_submit(struct room *room, struct room_request request);

/* Sends the snapshot, also to someone who is a member already. */
void room_watch(struct room *room, struct player *player);

/* For a member who holds no seat. */
void room_stop_watching(struct room *room, struct player *player);
