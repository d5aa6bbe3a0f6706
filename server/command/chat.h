/* What limits a player's words, wherever they go. */
#pragma once

#include "server/command/command.h"

/* Whether the player may put one more message before others. If so, it is counted. */
bool chat_take_turn(const struct command_request *request);

/* Of the line's text. */
bool chat_check_length(const struct command_request *request);
