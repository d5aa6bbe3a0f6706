/* Words on the bottom line that do what they say when clicked or chosen. */
#pragma once

#include "client/app/status.h"
#include "client/ui/canvas.h"
#include "client/ui/terminal.h"

enum { NOTHING_SELECTED = -1 };

struct buttons {
    struct suggestions offered;
    struct area areas[MAX_SUGGESTIONS];
    int selected;
};

/* Returns how many cells they took. */
int buttons_draw(struct buttons *buttons, struct suggestions offered, struct area row);

/* The button that the key has pressed, or NULL. *is_taken says if the key was the buttons'. */
const char *buttons_press(struct buttons *buttons, const struct key *key, bool takes_arrows,
                          bool *is_taken);
