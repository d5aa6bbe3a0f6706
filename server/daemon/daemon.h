/* The running server: its parts put together, its signals and its event loop. */
#pragma once

#include "server/daemon/options.h"

/* Serves until told to stop; false if it cannot start. SIGHUP replaces *config. */
bool daemon_run(const struct options *options, struct config *config, struct problem *problem);
