/* A running fivelined's database, opened from outside. */
#pragma once

#include "tests/support/server.h"

/* Gives the account "hermit" so many private games, which are newer than a page of public ones. */
void past_games_add(const struct test_server *server, int private_games);

/* With what is still in its log. */
int64_t past_games_database_bytes(const struct test_server *server);
