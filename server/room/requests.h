/* The path of a request through a room: queued, decided, stored, applied, sent, and answered. */
#pragma once

#include "server/room/room.h"

/* Speaks for the session's player, and replies to the session. With a NULL session, the request is
 * the server's own. */
void requests_submit(struct room *room, struct session *session, struct lobby_request request);

/* The server's own, ahead of the queue. The caller advances the room. */
void requests_put_first(struct room *room, struct lobby_request request);

/* Decides requests until one has to be stored. */
void requests_decide(struct room *room, int64_t now_ms);

void requests_refuse_all(struct room *room);
