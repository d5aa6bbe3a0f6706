/* What a room costs, and who pays. Its place, its memory and its AIs are charged to its owner's
 * address, or to the last owner's once it is nobody's. A recovered room counts against the server
 * alone, until its owner is back. A request is charged to its sender. */
#pragma once

#include "server/room/commit.h"

/* What a room will hold when its board is full. */
int64_t charges_room_bytes(const struct settings *settings);

/* The games of AIs alone that this player began, and then left. */
int charges_count_orphans(const struct rooms *rooms, int64_t player);

/* Whether its payer is out of time, or is storing faster than it can keep up. */
bool charges_run_low(const struct room *room);

/* The rest are steps of room.c's. */

/* peer may be NULL. */
void charges_open(struct room *room, struct peer_address *peer);
void charges_update(struct room *room);
void charges_close(struct room *room);

/* Whether the request's sender may have this decision stored. */
bool charges_check(const struct room *room, const struct room_request *request,
                   const struct decision *decision, struct problem *problem);

/* For a commit that has come back. Returns who pays for it. */
struct budget *charges_add_commit(const struct commit *commit);
