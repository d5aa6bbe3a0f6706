/* The public lobbies, and the sessions that follow their changes. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "server/session/id_index.h"

struct server;
struct room;
struct session;

enum { LISTING_PAGE = 100 };

struct listing {
    struct server *server;
    struct id_index rooms;
    struct id_index changes; /* ids that the followers have yet to hear of */
    struct session *followers;
    struct event *news_timer;
};

void listing_init(struct listing *listing, struct server *server);
void listing_free(struct listing *listing);

/* Lists the room or takes it off, as its state now demands. */
void listing_update(struct listing *listing, struct room *room);

/* Something on the room's LISTED line has changed. */
void listing_mark_stale(struct listing *listing, const struct room *room);

/* Appends LISTED lines. Returns where the next page starts, or 0. */
int64_t listing_write_page(const struct listing *listing, int64_t after_id, struct buffer *out);

void listing_follow(struct listing *listing, struct session *session, bool follows);
