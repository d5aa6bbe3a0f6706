/* Replies that several commands share. */
#pragma once

#include "server/room/request_queue.h"

/* Sends a page and its OK, and frees the page. next is 0 after the last. */
void reply_with_page(struct session *session, struct buffer *page, int64_t next);

/* A request in the name of the session's player. The session now waits for its result, so it must
 * be given to room_submit or room_open. */
struct room_request reply_when_done(struct session *session, struct lobby_request request);
