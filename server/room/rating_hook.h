/* Moves the players' ratings when a rated game ends. */
#pragma once

#include "server/room/game_end.h"
#include "server/session/player.h"

struct game_end_hook rating_hook(struct players *players);
