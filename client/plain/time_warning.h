/* Tells someone who cannot see their clock that it is running out. */
#pragma once

#include "client/app/view.h"

struct time_warning {
    const struct view *view;
    struct event *timer; /* wakes the loop when the next warning is due */
    int64_t game;
    int given[MAX_PLAYERS + 1]; /* by seat: how many warnings its time in that game has had */
};

void time_warning_init(struct time_warning *warning, struct event_base *base,
                       const struct view *view);
void time_warning_free(struct time_warning *warning);

/* Before each wait. */
void time_warning_keep_up(struct time_warning *warning);
