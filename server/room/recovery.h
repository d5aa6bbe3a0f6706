/* Start-up: every open lobby is brought back by applying its stored events. */
#pragma once

#include "server/session/server.h"

/* Everyone starts away, so no clock runs. Only reads. The rooms have yet to be advanced. */
bool rooms_recover(struct server *server, struct database *database, struct problem *problem);
