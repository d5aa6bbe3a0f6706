/* Opening a lobby on the present server, and filling its seats as the command's options say. */
#pragma once

#include "client/app/commands/command.h"

/* Needs no server. It reads --from, which decides the rules, and takes over the command's state. */
command_step create_prepare;

/* The same, with the keys of setup.h in the place of --from. */
void create_prepare_from(struct command *command, const char *start);

/* After create_prepare: opens the lobby, and shows it. */
command_step create_lobby;

/* The user's symbol, from the command's options or the command line; or NULL. */
const char *create_symbol(const struct command *command);
