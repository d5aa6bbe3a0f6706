/* The limits on lobbies and AI games. */
#pragma once

#include "server/command/command.h"

/* Whether the caller may enter one more lobby. At the limit, they are taken out of a finished one
 * if there is any, so that a client which never says LEAVE is not locked out. */
bool quota_make_room_to_sit(const struct command_request *request);

bool quota_check_watching(const struct command_request *request);
bool quota_check_new_lobby(const struct command_request *request);

/* Whether an AI game may begin in this room. */
bool quota_check_ai_game(const struct command_request *request, const struct room *room);
