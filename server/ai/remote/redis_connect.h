/* Finding Redis and connecting to it. This waits, so it belongs on a thread of its own. */
#pragma once

#include <hiredis.h>

#include "server/config/redis_url.h"

/* A connection that no longer blocks, and on which nothing has been said; or NULL. Each of a name's
 * addresses is given timeout_ms. */
redisContext *redis_connect(const struct redis_url *url, int timeout_ms, struct problem *problem);
