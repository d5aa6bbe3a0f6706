/* The new-game form. It starts from the last settings, and ends as a command such as
 * "/ai rule=renju level=6". A zeroed form is closed. */
#pragma once

#include "client/config/options.h"
#include "client/ui/canvas.h"
#include "client/ui/terminal.h"

enum { MAX_FORM_FIELDS = 13, FIELD_BYTES = 128 };

struct form {
    enum mode mode; /* MODE_MENU while it is closed */
    char values[OPTION_COUNT][FIELD_BYTES];
    int fields[MAX_FORM_FIELDS]; /* those that this mode shows */
    int count;
    int selected;
    bool is_typing; /* in the selected field */
    struct area area;
    int first; /* the top field that shows */
};

/* False if that command needs no form. */
bool form_open(struct form *form, const char *command);

const char *form_title(const struct form *form);
void form_draw(struct form *form, struct area area);

/* True, with the command appended, once the user has finished and the settings go together. */
bool form_press(struct form *form, const struct key *key, struct buffer *command);
