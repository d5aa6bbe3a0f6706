/* What is typed on the analysis board. */
#pragma once

#include "client/app/commands/command.h"

/* For a line that is not a command, folded: moves, a decision, the engine's letter or a branch's
 * number. */
bool study_take_typed(struct command *command, const char *line, struct problem *problem);
