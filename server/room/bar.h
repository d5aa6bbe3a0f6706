/* The spectators' bar of who is ahead. A room has one job for it, however many follow it. */
#pragma once

#include "server/room/state.h"

/* A spectator follows it, and is told how it stands, or stops. A new snapshot stops it too. */
bool bar_follow(struct room *room, struct player *player, bool follows, struct problem *problem);

/* A step of room.c's: starts or stops the thinking, as the room's state demands. */
void bar_update(struct room *room);
