/* Start-up: every open lobby is brought back by applying its stored events. */
#pragma once

#include "server/live/hub.h"

/* Everyone starts away, so no clock runs. Only reads. The rooms have yet to be settled. */
bool recover(struct hub *hub, struct database *database, struct problem *problem);
