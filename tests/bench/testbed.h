/* A server under load, and the clients that are connected to it. */
#pragma once

#include "tests/bench/backend.h"

struct testbed {
    const struct backend *backend;
    struct test_server server;
    struct client_set set;
    int last_serial; /* of names and of games */
};

struct testbed *testbed_open(const struct backend *backend);
void testbed_close(struct testbed *testbed);

/* Connects so many clients, each with a name. The array is the caller's, the clients the set's.
 */
struct bench_client **testbed_admit(struct testbed *testbed, int count);

/* Waits until each has had what it expects. */
void testbed_wait_for(struct bench_client *const *clients, int count);
