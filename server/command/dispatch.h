/* From a connection's lines to the command table. */
#pragma once

#include "server/live/hub.h"

struct network_handlers dispatch_handlers(struct hub *hub);
