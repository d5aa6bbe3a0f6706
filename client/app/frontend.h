/* What an app needs from the side that faces the user: the full screen, or plain lines. */
#pragma once

#include "client/present/narrate.h"
#include "client/present/page.h"

enum question_kind { QUESTION_YES_NO, QUESTION_TEXT, QUESTION_SECRET };

struct frontend {
    void *self;
    bool is_scripted; /* input comes from a pipe or a file, and nobody is there to be asked */
    bool shows_board; /* at all times */

    void (*note)(void *self, enum note_kind kind, const char *text);

    /* Takes the page over, and leaves it zeroed. */
    void (*show_page)(void *self, struct page *page);

    /* Appends the user's answer; true for a yes, or for any text. The app runs meanwhile, so
     * whatever the caller knew of a lobby must be looked up again. */
    bool (*ask)(void *self, enum question_kind kind, const char *question, struct buffer *answer);
};
