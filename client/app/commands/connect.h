/* Taking a command to a server. Each goes on with `next` once the user is logged in there, which
 * may be at once. */
#pragma once

#include "client/app/commands/command.h"

/* Stays where the user is or, if that is nowhere, goes to the private server. */
bool connect_if_need_be(struct command *command, command_step *next, struct problem *problem);

bool connect_to(struct command *command, const struct destination *destination, command_step *next,
                struct problem *problem);

/* To where the command's --server, --tls and --fingerprint lead. */
bool connect_to_named(struct command *command, command_step *next, struct problem *problem);

/* To the same server, if there is one, as whoever the user now wants to be. */
bool connect_again(struct command *command, command_step *next, struct problem *problem);

/* A step to end on: the menu of the server that was reached. */
bool connect_show_menu(struct command *command, struct problem *problem);
