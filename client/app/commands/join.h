/* Going to another server, and to a lobby that is open already. */
#pragma once

#include "client/app/commands/command.h"

/* Joins or watches, as the command's options say. Where there is no one lobby to go to, it ends at
 * the list. */
command_step join_start;
