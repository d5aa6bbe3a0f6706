/* Sees that no work on the analysis board is lost, however the user leaves it. */
#pragma once

#include "client/app/view.h"

/* Starts as {.view = view, .is_guest = ...}. */
struct study_keeper {
    struct view *view;
    bool is_guest;
    int64_t kept_edits; /* of the view's study, when that was last written */
    int64_t told_edits; /* the same, when the user was last told where */
    int64_t due_ms;     /* or 0 */
    struct buffer farewell;
};

/* Between commands: writes the study soon after a change. Returns when to call again, or 0. */
int64_t study_keeper_keep_up(struct study_keeper *keeper);

/* Shows a new study, which is taken over, in the place of the view's last one. */
void study_keeper_open(struct study_keeper *keeper, struct study *study);

/* Once the terminal is the user's again: prints where the last study is, and the whole of any that
 * could not be written. */
void study_keeper_finish(struct study_keeper *keeper);
