/* The coach: while it is on, it asks the server for the threats whenever the user is to move. */
#pragma once

#include "client/app/view.h"

/* Starts as {.view = view, .is_on = …}. */
struct coach {
    struct view *view;
    bool is_on;

    /* The board and the turn that it last asked about. */
    int64_t serial;
    int64_t turn;
};

/* Between commands. */
void coach_keep_up(struct coach *coach);

/* Takes the reply to THREATS about the lobby on show, marks them on its board, and puts them in
 * words. It adds nothing if there are none. */
void coach_take_threats(struct view *view, struct reply *reply, struct buffer *out);

/* Says why the hint that has come is good, after the text that gives it. */
void coach_add_reason(const struct view *view, struct buffer *out);
