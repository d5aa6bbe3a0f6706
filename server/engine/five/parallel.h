/* The search on several threads. Each searches the whole position, and they share only the table,
 * so that each is spared what another has found. */
#pragma once

#include "server/engine/five/pvs.h"

/* Threads that are started when first needed, and sleep between searches. It must start zeroed. */
struct helpers {
    struct helper **items;
    int count;
};

/* As pvs_choose() on the board that is loaded, with up to `wanted` more threads until it returns.
 * A limit on nodes counts only the calling thread's. With helpers, the answer does not repeat. */
void parallel_choose(struct helpers *helpers, int wanted, struct pvs *pvs,
                     const struct board *board, const struct pvs_request *request,
                     struct five_analysis *result);

/* Ends the threads, and frees their memory. */
void parallel_end(struct helpers *helpers);
