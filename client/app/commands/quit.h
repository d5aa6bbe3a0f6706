/* Leaving a board, and leaving the program. */
#pragma once

#include "client/app/commands/command.h"

command_step quit_to_menu, quit_program;
