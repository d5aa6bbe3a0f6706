/* Keeps the server thinking about the position on the analysis board, and about no other. */
#pragma once

#include "client/app/view.h"

enum { STUDY_LINES = 3, MAX_THINK_SECONDS = 60 };

/* Starts as {.view = view, .lines = STUDY_LINES}. */
struct study_engine {
    struct view *view;
    int lines;    /* 0 while it is off */
    int think_ms; /* for each position; 0 for the frontend's usual */

    int64_t changed_ms; /* when the position last did */
    int64_t ask_ms;     /* when to ask about it; 0 once that is done */
    int awaited;        /* requests without a reply, of which only the last matters */
};

/* Between commands. Returns when to call again, or 0. */
int64_t study_engine_keep_up(struct study_engine *engine);
