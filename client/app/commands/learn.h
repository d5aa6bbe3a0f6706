/* Choosing a lesson or a puzzle, and putting it on show. */
#pragma once

#include "client/app/commands/command.h"

/* `fiveline learn` or `fiveline puzzle`, from the command's options. */
bool learn_start(struct command *command, struct problem *problem);

/* Goes on to the one after the exercise on show. */
bool learn_next(struct command *command, struct problem *problem);
