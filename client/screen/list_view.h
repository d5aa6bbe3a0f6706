/* A page on the screen: it scrolls, and its rows that have a command can be chosen.
 * A zeroed list is empty. */
#pragma once

#include "client/screen/canvas.h"
#include "client/screen/terminal.h"
#include "client/words/page.h"

struct list_view {
    struct page page;
    int selected;    /* -1 if no row can be */
    bool is_steered; /* the user has moved the selection */
    int first;       /* the top row that shows */
    struct area area;
};

/* Takes the page over. A row that the user has selected stays so, wherever it has moved to. */
void list_view_set(struct list_view *list, struct page *page);
void list_view_free(struct list_view *list);

void list_view_draw(struct list_view *list, struct area area);

/* The command that the key chose, if any; it lasts as long as the page. */
const char *list_view_press(struct list_view *list, const struct key *key);
