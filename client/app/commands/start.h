/* Beginning: what the command line, or the same words typed later, ask for. */
#pragma once

#include "client/app/commands/command.h"

/* The program's first command. If it fails, so does the program. */
command_step start_from_command_line;
