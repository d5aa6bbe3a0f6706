/* Finding someone to play: anyone, or someone by name. */
#pragma once

#include "client/app/commands/command.h"

/* Seeks or challenges, as the command's options say. */
command_step opponent_start;

/* The arguments are the game's options. */
command_step opponent_seek;

/* These answer the proposal on show or an invitation. The arguments may say which invitation: by
 * its lobby, or whom it is from. */
command_step opponent_accept, opponent_decline;
