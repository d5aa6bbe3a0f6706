/* A lobby's time: the players' clocks, who is away, and when waiting for someone ends. */
#pragma once

#include "server/lobby/lobby.h"

#define NEVER_MS INT64_MAX

/* Each takes 0 for no end. */
struct timeouts {
    int64_t first_move_ms;
    int64_t away_ms;
};

struct deadline {
    int64_t at_ms; /* or NEVER_MS */
    int seat;
    enum end_reason reason; /* END_ABORTED calls the game off */
};

/* Whether the seat on turn pays for its time: there is a clock, and it has acted before. */
bool clock_is_charging(const struct lobby *lobby);

int64_t clock_left_ms(const struct lobby *lobby, int seat, int64_t now_ms);

/* Starts or stops the turn's stopwatch. */
void clock_run(struct lobby *lobby, bool running, int64_t now_ms);

/* False when all the people in the game are away. Then nobody is kept waiting, so time stands. */
bool clock_is_attended(const struct lobby *lobby);

void clock_set_away(struct lobby *lobby, int64_t player, bool away, int64_t now_ms);

/* The next thing that the passing of time alone will bring about. */
struct deadline clock_deadline(const struct lobby *lobby, struct timeouts timeouts);
