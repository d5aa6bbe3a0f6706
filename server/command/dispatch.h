/* From a connection's lines to the command table. */
#pragma once

#include "server/command/server.h"

struct network_handlers dispatch_handlers(struct server *server);
