/* The search on several threads. Each searches the whole position, and they share only the table.
 * Chance soon sets them on different moves, and then each is spared what another has found. */
#pragma once

#include "server/engine/five/pvs.h"

/* As pvs_choose() on the board that is loaded, with up to so many more threads until it returns.
 * A limit on nodes counts only the calling thread's. With helpers, the answer does not repeat. */
void parallel_choose(struct pvs *pvs, const struct board *board, const struct pvs_request *request,
                     int helper_count, struct five_choice *choice);
