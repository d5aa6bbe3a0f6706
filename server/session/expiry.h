/* Expires guests and bans, at start-up and every hour. */
#pragma once

#include "server/session/session.h"
#include "server/store/store.h"

struct expiry;

/* The sessions and the store are lent until expiry_stop. */
struct expiry *expiry_start(struct event_base *base, const struct sessions *sessions,
                            struct store *store);
void expiry_stop(struct expiry *expiry);

/* Puts off a guest's expiry. Nobody waits for this, and it may fail. */
void expiry_note_seen(struct expiry *expiry, int64_t player);
