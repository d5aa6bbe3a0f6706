/* Plain mode: whole sentences out, one move or command a line in, and no cursor addressing. */
#pragma once

#include "client/app/commands/command.h"

/* Runs the queue's commands and the user's, and returns when the app has wound up. */
void plain_run(struct command_queue *commands);
