/* The record of the game on show. */
#pragma once

#include "client/app/commands/command.h"
#include "common/record/record.h"

/* Asks the server for it, if need be, and goes on whether or not it comes. */
bool board_fetch_record(struct command *command, command_step *next, struct problem *problem);

/* In the step after that. It has the comments and variations of a finished review. *record is taken
 * to be uninitialised. */
bool board_take_record(struct command *command, struct record *record, struct problem *problem);
