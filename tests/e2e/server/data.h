/* A test server's database and log, seen from outside. */
#pragma once

#include "server/store/database.h"
#include "tests/support/server.h"

struct path database_of(const struct test_server *server);
void alter(const struct test_server *server, const char *sql);
void assert_logged(const struct test_server *server, const char *text);
