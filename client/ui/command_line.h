/* The line on which moves and commands are typed, under the board and under lists. */
#pragma once

#include "client/ui/ui.h"

/* False if the key is left for the screen. It may open the help. */
bool command_line_press(struct ui *ui, const struct key *key);

/* Does what typing that line would. */
void command_line_enter(struct ui *ui, const char *line);

/* For a screen that shows the line only once something is typed on it. */
struct hints command_line_hints(const struct ui *ui, const char *keys);

void command_line_show_help(struct ui *ui);

#define COMMAND_PROMPT " > "
