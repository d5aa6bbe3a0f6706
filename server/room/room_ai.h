/* A room's AI seats. They think on the pool's threads, and their answers come in as requests,
 * checked like anyone's. */
#pragma once

#include "server/room/state.h"

/* Starts the thinking that is due, and cancels what has been overtaken. */
void room_ai_update(struct room *room, int64_t now_ms);

/* When a paced AI begins its move; NEVER_MS if none is waiting to. */
int64_t room_ai_start_time_ms(const struct room *room);

/* A request could not be stored: the AIs must answer again. */
void room_ai_start_over(struct room *room);

/* The game is over, or the room is going. */
void room_ai_release(struct room *room);
