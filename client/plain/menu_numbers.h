/* Numbers for the rows of plain mode's menu. A lobby's number goes to that lobby, so the other
 * rows get the lowest that no lobby has. Zeroed, it has no row. */
#pragma once

#include "client/app/view.h"

struct menu_numbers {
    struct page choices; /* a row for each number, from 1; a lobby's has no command */
};

/* Numbers this menu's rows in the place of the last one's. If `shows`, their text says so. */
void menu_numbers_give(struct menu_numbers *numbers, struct page *menu, const struct model *model,
                       bool shows);

/* The command of the row whose number was typed, or else the line itself. */
const char *menu_numbers_translate(const struct menu_numbers *numbers, const char *line);

void menu_numbers_free(struct menu_numbers *numbers);
