/* Times the loop's work, and charges it to the client that it is done for. */
#pragma once

#include "server/net/budget.h"

/* Zeroed, it is stopped. */
struct meter {
    struct budget *payer; /* NULL while it is stopped */
    int64_t started_us;
    int64_t cpu_us;         /* the thread's CPU time... */
    int64_t cpu_read_at_us; /* ...as of then */
};

/* The payer must last until meter_stop, which comes before the loop does anything else. */
void meter_start(struct meter *meter, struct budget *payer);
void meter_stop(struct meter *meter);
