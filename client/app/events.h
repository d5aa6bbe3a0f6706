/* What the server's events, and the link's comings and goings, do to the model and the view, and
 * what the user is told of them. */
#pragma once

#include "client/app/view.h"

/* Starts as {.view = view}. */
struct events {
    struct view *view;
    int64_t snapshot; /* the lobby whose past is arriving ahead of a reply, or 0 */

    /* After a reconnect the snapshots go here, so that the old board stays until all have come. */
    struct model restored;
};

/* Whatever makes no sense is ignored. */
void events_take(struct events *events, const struct message *event);

void events_take_reply(struct events *events, const struct problem *refusal);
void events_take_change(struct events *events, enum net_change change, const struct problem *why);
