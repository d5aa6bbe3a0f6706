/* Counts the nodes of a search, and says when its limits are reached. */
#pragma once

#include "server/engine/five/five.h"

struct effort {
    uint64_t nodes;
    uint64_t node_limit;
    uint64_t next_check;
    int64_t start_us;
    int64_t limit_us; /* 0 for none */
    const atomic_bool *stop;
    bool is_spent;
};

void effort_start(struct effort *effort, const struct five_limits *limits);
int64_t effort_elapsed_us(const struct effort *effort);

/* Sets a new limit on all nodes so far, 0 for none, and takes up work that the old one ended. */
void effort_limit_nodes(struct effort *effort, uint64_t nodes);

void effort_check(struct effort *effort);

/* Counts a node. False once a limit is reached. */
static inline bool effort_spend(struct effort *effort)
{
    if (++effort->nodes >= effort->next_check)
        effort_check(effort);
    return !effort->is_spent;
}
