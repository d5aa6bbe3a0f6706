/* The path of a request through a room: decided, stored, applied, sent, and answered. These are
 * steps of room.c's. */
#pragma once

#include "server/room/commit.h"

/* False if none waits, or if one is being stored. */
bool requests_decide_next(struct room *room, commit_callback *on_committed);

/* Applies a stored decision, or stalls the room if it was not stored, and finishes the request. */
void requests_finish(const struct commit *commit);

/* For a room that is closing. */
void requests_refuse_all(struct room *room);
