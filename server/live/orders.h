/* The path of a request through a room: queued, decided, stored, applied, sent, and answered. */
#pragma once

#include "server/live/room.h"

/* Speaks for the session's player, and replies to the session. With a NULL session, the request is
 * the server's own. */
void orders_submit(struct room *room, struct session *session, struct request request);

/* The server's own, ahead of the queue. The caller settles the room. */
void orders_put_first(struct room *room, struct request request);

/* Decides orders until one has to be stored. */
void orders_hear(struct room *room, int64_t now_ms);

void orders_refuse_all(struct room *room);
