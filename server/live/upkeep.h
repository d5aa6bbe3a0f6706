/* Expiring guests and bans, at start-up and every hour. */
#pragma once

#include "server/live/hub.h"

/* Returns the timer, for the caller to free. */
struct event *upkeep_start(struct hub *hub);

/* Puts off a guest's expiry. Nobody waits for this, and it may fail. */
void upkeep_note_seen(struct hub *hub, int64_t player);
