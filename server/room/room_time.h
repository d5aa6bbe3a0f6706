/* What happens in a room because time passes: flags, absence, idleness and retries. */
#pragma once

#include "server/room/state.h"

void room_time_act(struct room *room, int64_t now_ms);

/* For the next of those, or the next news of watchers, or an AI's paced move. */
void room_time_set_timer(struct room *room, int64_t now_ms);
