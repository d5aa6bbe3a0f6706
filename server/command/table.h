/* All the commands. This one list drives dispatch, HELP, and the test that the docs are complete.
 */
#pragma once

#include "server/command/command.h"

extern const struct command *const COMMANDS[];
extern const int COMMAND_COUNT;

/* In either case; NULL if there is none. */
const struct command *command_find(const char *verb);
