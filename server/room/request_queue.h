/* The requests that wait their turn in a room, and how their senders learn what became of them. */
#pragma once

#include "server/room/state.h"

struct room_result {
    struct room *room;               /* NULL if it could not be opened, or has closed */
    const struct problem *problem;   /* NULL if the request was granted */
    const struct decision *decision; /* if granted: the changes, which are stored and applied */
    bool has_entered;                /* the player has been sent a snapshot */
};

struct room_request {
    struct lobby_request lobby_request;
    struct player *player; /* whom it speaks for, connected or not; NULL for an AI or the server */

    /* Called once, unless it is NULL. A refusal may come before the request's submission returns.
     * It may submit more requests. */
    void (*done)(const struct room_request *request, const struct room_result *result);
    void *context;

    /* Set by the queue. The request is judged as of this time, so a wait for the disk is free. */
    int64_t arrived_ms;
    struct room_request *prev;
    struct room_request *next;
};

/* A copy, which keeps its player in memory until room_request_finish. */
struct room_request *room_request_copy(struct room_request request);

/* Calls `done`, and frees the request. */
void room_request_finish(struct room_request *request, const struct room_result *result);

/* These two queue a copy, and have the event loop advance the room before it next waits. */
void request_queue_add(struct room *room, struct room_request request);
void request_queue_add_first(struct room *room, struct lobby_request request);

/* NULL if none waits. */
struct room_request *request_queue_take(struct room *room);
