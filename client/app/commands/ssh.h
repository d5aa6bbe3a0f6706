/* The two sides of ssh: a host who lets friends in, and the guest who comes. */
#pragma once

#include "client/app/commands/command.h"

/* If the command's options ask for it. The user must be hosting. */
bool ssh_open_if_asked(struct command *command, struct problem *problem);

/* A guest who gave no command goes to the game that they were in, or else to the menu. */
bool ssh_return_to_game(struct command *command, struct problem *problem);
