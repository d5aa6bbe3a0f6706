/* A server under load, and the crowd that is connected to it. */
#pragma once

#include "tests/bench/dialect.h"

struct stage {
    const struct dialect *dialect;
    struct test_server server;
    struct crowd crowd;
    int last_serial; /* of names and of games */
};

struct stage *stage_open(const struct dialect *dialect);
void stage_close(struct stage *stage);

/* Connects so many clients, each with a name. The array is the caller's, the clients the crowd's.
 */
struct client **stage_admit(struct stage *stage, int count);

/* Waits until each has had what it expects. */
void stage_wait_for(struct client *const *clients, int count);
