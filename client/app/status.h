/* Where things stand, and what the user might do next, for either frontend to show. */
#pragma once

#include "client/app/view.h"

enum { MAX_SUGGESTIONS = MAX_OFFERS };

enum urgency { URGENCY_NONE, URGENCY_TURN, URGENCY_ALERT };

extern const char HOST_HAS_CLOSED[];

/* Appends what the user is kept waiting for, if it is another machine or a move's fate. */
void status_write_wait(struct buffer *out, const struct view *view);

/* Appends a sentence or two. */
enum urgency status_write(struct buffer *out, const struct view *view);

/* What could be typed next. With is_choice, one of them is what the user is there to do. */
struct suggestions {
    const char *lines[MAX_SUGGESTIONS];
    int count;
    bool is_choice;
    bool has_default; /* Enter alone takes the first */
};

struct suggestions status_suggest(const struct view *view);

/* Notes what a finished review found. */
void status_tell_review(const struct view *view);

/* Whether the server still owes the user something that they asked for. */
bool status_is_busy(const struct view *view);
