#include "tests/bench/testbed.h"

#include <stdlib.h>

#include "common/base/memory.h"

/* Fewer than either server's queue of connections to accept. */
enum { ARRIVALS_AT_ONCE = 250 };

struct testbed *testbed_open(const struct backend *backend)
{
    struct testbed *testbed = memory_alloc(1, sizeof *testbed);
    testbed->backend = backend;
    testbed->server = backend->start();
    testbed->set = client_set_open();
    return testbed;
}

void testbed_close(struct testbed *testbed)
{
    client_set_close(&testbed->set);
    server_stop(&testbed->server);
    free(testbed);
}

struct bench_client **testbed_admit(struct testbed *testbed, int count)
{
    struct bench_client **clients = memory_alloc((size_t)count, sizeof *clients);
    for (int i = 0; i < count; i++) {
        if (i >= ARRIVALS_AT_ONCE)
            bench_client_wait(clients[i - ARRIVALS_AT_ONCE]);
        clients[i] = bench_client_connect(&testbed->set, testbed->server.port);
        testbed->backend->greet(clients[i], ++testbed->last_serial);
    }
    testbed_wait_for(clients, count);
    return clients;
}

void testbed_wait_for(struct bench_client *const *clients, int count)
{
    for (int i = 0; i < count; i++)
        bench_client_wait(clients[i]);
}
