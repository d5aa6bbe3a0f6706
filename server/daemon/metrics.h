/* /metrics, in Prometheus's text format, and /healthz. Nothing that a user wrote appears here. */
#pragma once

#include "common/protocol/address.h"
#include "server/ai/remote/remote.h"
#include "server/command/server.h"

struct metrics;

/* `remote` is NULL without ai.redis. */
struct metrics *metrics_open(const char *listen, const struct server *server,
                             const struct network *network, const struct remote *remote,
                             struct problem *problem);

/* With the port that it really has. */
const struct address *metrics_address(const struct metrics *metrics);

/* NULL is ignored. */
void metrics_close(struct metrics *metrics);
