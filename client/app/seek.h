/* The user's wait for any opponent: what to suggest meanwhile, and when it is no longer wanted. */
#pragma once

#include "client/app/view.h"

/* Starts as {.view = view}. */
struct seek {
    struct view *view;
    int64_t lobby;       /* the one that waits, or 0 */
    int64_t latest_game; /* of the user's with people, when it began */
    int64_t advice_ms;   /* when to look for something to suggest */
    bool has_advised;
    int64_t near_lobby; /* the last that was suggested */
};

/* SEEK has left the user waiting in that lobby. */
void seek_begin(struct seek *seek, int64_t lobby);

/* Gives up the seat, if it still waits. */
void seek_cancel(struct seek *seek);

/* Between commands. Returns when to call again, or 0. */
int64_t seek_keep_up(struct seek *seek);
