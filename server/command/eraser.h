/* Takes the names of deleted accounts out of the open lobbies and the finished games. */
#pragma once

#include "server/room/state.h"

struct eraser;

/* Carries on with whatever the last run left unfinished. */
struct eraser *eraser_start(struct event_base *base, struct store *store);

/* Once the store has no job in flight. */
void eraser_stop(struct eraser *eraser);

/* The account has just been deleted. */
void eraser_erase(struct eraser *eraser, const struct rooms *rooms, int64_t player);

/* After recovery, since the journal of an open lobby has the names as they were. */
void eraser_erase_recovered(const struct rooms *rooms, struct database *database);
