/* A page on the screen: it scrolls, and its rows that have a command can be chosen. If none has,
 * long rows are wrapped. A zeroed list is empty. */
#pragma once

#include "client/present/page.h"
#include "client/ui/canvas.h"
#include "client/ui/terminal.h"

enum { LIST_END = 1 << 20 /* lines; past the end of any page */ };

enum { LIST_INDENT = 3 };

struct list_view {
    struct page page;
    int selected;    /* -1 if no row can be */
    bool is_steered; /* the user has moved the selection */
    int first;       /* the top line that shows */
    struct area area;
    struct page_place *places; /* owned: each row's, as last drawn */
};

/* How many short rows share a line of that width. */
int list_view_columns(int width);

/* Takes the page over. A row that the user has selected stays so, wherever it has moved to. */
void list_view_set(struct list_view *list, struct page *page);
void list_view_free(struct list_view *list);

/* The row below the area says if there is more. */
void list_view_draw(struct list_view *list, struct area area);

/* The command that the key chose, if any; it lasts as long as the page. */
const char *list_view_press(struct list_view *list, const struct key *key);
