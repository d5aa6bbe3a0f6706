/* When a search must end: after so many nodes, at a deadline, or when told to stop. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it sets no limit. */
struct limits {
    uint64_t max_nodes;  /* 0 for no limit */
    int64_t deadline_us; /* on the clock of now_us(); 0 for none */
    const atomic_bool *stop;
    bool saves_time; /* it is on a game's clock, so what a move leaves is there for later ones */
    uint64_t nodes;  /* so far */
    uint64_t next_check;
    bool is_reached;
};

/* Zero or NULL sets no limit of that kind. */
struct limits limits_start(uint64_t nodes, int64_t ms, const atomic_bool *stop);

/* The limits for one of `parts` equal shares of the time that is left, with nodes of its own. */
struct limits limits_share(const struct limits *limits, int parts, uint64_t nodes);

/* Sets a new limit on all nodes so far, 0 for none, and takes up work that the old one ended. */
void limits_set_nodes(struct limits *limits, uint64_t nodes);

void limits_check(struct limits *limits);

/* Counts work. False once any limit has been reached, and from then on. */
static inline bool limits_spend(struct limits *limits, uint64_t nodes)
{
    limits->nodes += nodes;
    if (limits->nodes >= limits->next_check)
        limits_check(limits);
    return !limits->is_reached;
}

/* True if the deadline has passed or the work was told to stop. */
bool limits_is_late(const struct limits *limits);

/* At least 1, or 0 without a deadline. */
int64_t limits_left_ms(const struct limits *limits);

/* What one move may take of a running clock: at least 1, and never enough to flag. */
int64_t limits_move_ms(int64_t left_ms, int64_t increment_ms);
