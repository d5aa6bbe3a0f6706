/* How a part of the server stores something in the transaction that ends a game. Either the ending
 * and every hook's writes are kept, or none of them is, and then the game goes on. */
#pragma once

#include "server/lobby/lobby.h"
#include "server/store/database.h"

/* The first member of a struct from memory_alloc, which holds copies of what `run` needs and room
 * for its results. It is released with free(), so it must own no other memory. */
struct game_end_job {
    /* On the store's thread. A statement that fails undoes this game's ending, and no other
     * game's writes. Like a store_job's, it may run more than once. */
    void (*run)(struct game_end_job *job, struct database *database);
    /* On the loop, and only if the ending was stored. Lines added to `news` go to the room's
     * members, after END. */
    void (*done)(struct game_end_job *job, struct buffer *news);
    struct game_end_job *next;
};

struct game_end_hook {
    /* On the loop, with the lobby as the ending will leave it. Returns NULL if it has nothing to
     * store. It must change nothing, since the commit may yet fail. */
    struct game_end_job *(*make_job)(void *context, const struct lobby *ended);
    void *context;
};
