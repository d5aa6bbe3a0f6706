/* Start-up: every open lobby is brought back by applying its stored changes. */
#pragma once

#include "server/room/state.h"

/* Everyone starts away, so no clock runs. It only reads: nothing happens in the rooms until
 * rooms_advance_all. A lobby whose rows are damaged is logged and left out. */
bool rooms_recover(struct rooms *rooms, struct database *database, struct problem *problem);
