/* A director is a tournament at run time, as a room is a lobby: it stores each change before it
 * makes it, opens each round's lobbies, and times the pauses. One request at a time is decided, and
 * a round is paired on a thread of its own. A director is freed only from the event loop. */
#pragma once

#include "server/director/state.h"

/* Adds the rooms' hook, and starts the thread. */
void directors_init(struct directors *directors, struct rooms *rooms);

/* For when the loop has stopped: takes the waiting requests a step further. False if there are
 * none. */
bool directors_drain(struct directors *directors);

/* No request may be under way. What is stored stays. */
void directors_free(struct directors *directors);

/* Takes over a new tournament, gives it an id, and replies once it is stored. It counts against the
 * session's address until it is over. */
void director_open(struct directors *directors, const struct tournament *tournament,
                   struct session *session);

/* Takes over a tournament that is already stored. One that is filed is freed when the loop next
 * finds it idle. */
struct director *director_restore(struct directors *directors, const struct tournament *tournament,
                                  bool is_filed);

/* The session gets its reply. */
void director_submit(struct director *director, const struct tournament_request *request,
                     struct session *session);

/* The account has been deleted, and its name is gone from the database. */
void directors_erase_name(const struct directors *directors, int64_t player, const char *name);
