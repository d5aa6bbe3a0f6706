/* The limits, checked from outside: what is charged is counted again, and held to its limit. */
#pragma once

#include "server/command/server.h"

/* So low that a few lines reach them. */
void bounds_lower(struct config *config);

/* These abort. The first is for a server at rest, and the second for one that has closed. */
void bounds_check(const struct server *server, const struct network *network);
void bounds_check_all_given_back(const struct server *server);
