/* The server's lists of people and their games. */
#pragma once

#include "client/app/commands/command.h"

/* Who is online, each row a challenge. */
command_step people_list_opponents;
