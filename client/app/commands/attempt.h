/* Playing the lesson or the puzzle that is on show. */
#pragma once

#include "client/app/commands/command.h"

bool attempt_move(struct command *command, struct point at, struct problem *problem);

/* The step for a command that means something else while an exercise is on show; or NULL. */
command_step *attempt_find_step(const struct command *command, const char *name);
