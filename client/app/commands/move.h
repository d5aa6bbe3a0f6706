/* Moves and opening decisions, as people type them. */
#pragma once

#include "client/app/commands/command.h"

/* h8, H8, "h 8", "8 8" (row, then column), pass, or on 3x3 a cell from 0 to 8. The point may lie
 * off the board, unless it was given in numbers. */
bool move_parse_point(const char *text, const struct rules *rules, struct point *at);

/* For a line that is not a command. The arguments are all of it, and `line` is that folded. */
bool move_take_typed(struct command *command, const char *line, struct problem *problem);
