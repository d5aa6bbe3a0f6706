/* Expiring guests and bans, at start-up and every hour. */
#pragma once

#include "server/session/server.h"

/* Returns the timer, for the caller to free. */
struct event *expiry_start(struct server *server);

/* Puts off a guest's expiry. Nobody waits for this, and it may fail. */
void expiry_note_seen(struct server *server, int64_t player);
