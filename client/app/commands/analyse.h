/* Opening the analysis board. */
#pragma once

#include "client/app/commands/command.h"

/* With the file that the command's options name, or else empty under their rules. */
command_step analyse_start;
