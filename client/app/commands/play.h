/* What a player can do in a lobby besides moving. */
#pragma once

#include "client/app/commands/command.h"

/* There must be a lobby on show. */
command_step play_accept, play_decline;

/* What to put before arguments that go to an AI: a bare number is its level. */
const char *play_level_key(const char *arguments);
