/* Going to another server, and to a lobby that is open already. */
#pragma once

#include "client/app/commands/command.h"

/* Goes on at the server that the options name, or the user is on, or else the one on the LAN. Of
 * several there, the user is offered a row each, which runs the row's command. If there is none,
 * the command's `otherwise` runs. */
bool join_reach(struct command *command, const char *row_command, command_step *next,
                struct problem *problem);

/* An unfinished game of the user's against people, or 0. */
int64_t join_find_own_game(const struct model *model);

/* Takes a seat in that lobby, or watches it under MODE_WATCH, and shows it. */
bool join_enter(struct command *command, int64_t id, struct problem *problem);

/* Joins or watches, as the command's options say. Where there is no one lobby to go to, it ends at
 * the list. */
command_step join_start;
