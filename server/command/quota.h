/* The limits on lobbies and AI games. */
#pragma once

#include "server/command/command.h"

/* Whether the caller may enter one more lobby. At the limit they may if one of theirs is finished,
 * so that a client which never says LEAVE is not locked out. */
bool quota_check_sitting(const struct command_request *request);

/* Once they have entered: that finished room, or NULL if they are within the limit. */
struct room *quota_find_room_to_leave(const struct room *entered, const struct player *player);

bool quota_check_watching(const struct command_request *request);
bool quota_check_new_lobby(const struct command_request *request, const struct settings *settings);

/* Whether an AI game may begin in this room. */
bool quota_check_ai_game(const struct command_request *request, const struct room *room);
