/* Telling players of the seats that are reserved for them. An invitation is a waiting lobby, and
 * ends with it, or when its seat is taken. */
#pragma once

#include "server/room/state.h"

/* False, with `limit`, if one more from the sender would be pestering. */
bool invitations_check(struct player *invitee, const struct player *sender,
                       struct problem *problem);

bool invitations_has(const struct room *room, const struct player *player);

/* The rest are steps of room.h's functions and of recovery. */

/* Reserves the seat. The player is told once the room is stored. */
void invitations_add(struct room *room, int seat, struct player *player);

/* Sends those that are new, and ends those that the lobby no longer has. */
void invitations_update(struct room *room);

/* To a player who has connected. */
void invitations_repeat(const struct player *player);
