/* How much work a search may still do: so many nodes, until a deadline, unless told to stop. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct limits {
    uint64_t nodes;      /* the most; 0 for no limit */
    int64_t deadline_ms; /* 0 for none */
    const atomic_bool *stop;
    uint64_t used;
    uint64_t next_check;
    bool spent;
};

/* The monotonic clock that deadlines are on. */
int64_t limits_now_ms(void);

/* Zero or NULL sets no limit of that kind. */
struct limits limits_start(uint64_t nodes, int64_t ms, const atomic_bool *stop);

/* The limits for one of `parts` equal shares of the time that is left, with nodes of its own. */
struct limits limits_share(const struct limits *limits, int parts, uint64_t nodes);

/* Counts work. False once any limit has been reached, and from then on. */
bool limits_spend(struct limits *limits, uint64_t nodes);

/* True if the deadline has passed or the work was told to stop. */
bool limits_is_late(const struct limits *limits);

/* At least 1, or 0 without a deadline. */
int64_t limits_left_ms(const struct limits *limits);

/* What one move may take of a running clock: at least 1, and never enough to flag. */
int64_t limits_move_ms(int64_t left_ms, int64_t increment_ms);
