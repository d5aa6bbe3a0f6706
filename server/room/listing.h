/* The public lobbies, and the sessions that follow their changes. */
#pragma once

#include "server/room/state.h"

enum { LISTING_PAGE = 100 };

struct listing *listing_new(const struct rooms *rooms);
void listing_free(struct listing *listing);

/* Lists the room or takes it off, as its state now demands. Followers hear of any change. */
void listing_update(struct listing *listing, struct room *room);

/* Appends LISTED lines. Returns where the next page starts, or 0. */
int64_t listing_write_page(const struct listing *listing, int64_t after_id, struct buffer *out);

/* For a session that has a player. It must stop following before it loses that player. */
void listing_follow(struct listing *listing, struct session *session, bool follows);
bool listing_is_followed_by(const struct listing *listing, const struct session *session);
