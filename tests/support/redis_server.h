/* The real Redis, for the workers' tests and as the benchmarks' peer. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/scratch.h"

/* A socket that holds a free port, which Redis may bind too. It takes port 0 to mean no TCP. */
int bind_loopback(int *port);

/* Starts it with the folder's redis.conf, and waits until it is ready. */
struct process redis_server_run(const struct path *folder);
