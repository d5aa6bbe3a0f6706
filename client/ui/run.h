/* The full-screen frontend. */
#pragma once

#include "client/app/commands/command.h"

/* Runs the queue's commands and the user's, and returns when the app has wound up. False, with
 * nothing run, if there is no terminal to draw on. */
bool ui_run(struct command_queue *commands);
