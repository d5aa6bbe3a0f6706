/* Moves the players' ratings when a rated game ends. */
#pragma once

#include "server/room/game_end.h"

extern const struct game_end_hook RATING_HOOK;
