/* Watching the most interesting game, and then the next, for as long as that is the listing's
 * purpose. */
#pragma once

#include "client/app/view.h"

enum { MAX_STALLED_GAMES = 64 };

/* Starts as {.view = view}. */
struct best_game {
    struct view *view;
    int64_t wanted;  /* the lobby that has been asked for, or 0 */
    int64_t look_ms; /* no other game is looked for before then */

    /* Where the game on show stood at the last look, and since when. */
    int64_t serial;
    int64_t turn;
    int64_t since_ms;

    /* A game in which nobody moves may be listed like any other, so it is remembered. */
    struct {
        int64_t lobby;
        int ply;
    } stalled[MAX_STALLED_GAMES];
    int stalled_count; /* ever; the oldest are overwritten */
};

/* Between commands. Returns when to call again, or 0. */
int64_t best_game_keep_up(struct best_game *best);
