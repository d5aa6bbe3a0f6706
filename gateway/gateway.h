/* fiveline-ssh: listens, keeps the limits, and forks a visit for each connection. libssh parses
 * nothing in this process, and none of it runs in the game server. */
#pragma once

#include "gateway/options.h"

/* Until SIGINT or SIGTERM. False if it could not start. */
bool gateway_run(const struct gateway_options *options, struct problem *problem);
