/* The client on the full screen as ann, on a real server with bob on a socket. */
#pragma once

#include "tests/e2e/client/viewer.h"

enum { ROWS = 24, COLUMNS = 80 };

struct match {
    struct test_server server;
    struct peer bob;
    struct viewer ann;
};

/* The server and bob, who has that name. The test starts ann. */
struct match match_prepare(const char *name);

/* Runs `fiveline MODE --server ADDRESS` as ann, until the screen shows that part. */
void match_run(struct match *match, const char *mode, const char *part);

/* Bob opens lobby 1 with those options, and ann joins it with Black. */
struct match match_start(const char *name, const char *options);

void match_stop(struct match *match);
