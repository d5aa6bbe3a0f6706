#include "tests/bench/stage.h"

#include <stdlib.h>

#include "common/base/memory.h"

/* Fewer than either server's queue of connections to accept. */
enum { ARRIVALS_AT_ONCE = 250 };

struct stage *stage_open(const struct dialect *dialect)
{
    struct stage *stage = memory_alloc(1, sizeof *stage);
    stage->dialect = dialect;
    stage->server = dialect->start();
    stage->crowd = crowd_open();
    return stage;
}

void stage_close(struct stage *stage)
{
    crowd_close(&stage->crowd);
    server_stop(&stage->server);
    free(stage);
}

struct client **stage_admit(struct stage *stage, int count)
{
    struct client **clients = memory_alloc((size_t)count, sizeof *clients);
    for (int i = 0; i < count; i++) {
        if (i >= ARRIVALS_AT_ONCE)
            client_wait(clients[i - ARRIVALS_AT_ONCE]);
        clients[i] = client_connect(&stage->crowd, stage->server.port);
        stage->dialect->greet(clients[i], ++stage->last_serial);
    }
    stage_wait_for(clients, count);
    return clients;
}

void stage_wait_for(struct client *const *clients, int count)
{
    for (int i = 0; i < count; i++)
        client_wait(clients[i]);
}
