/* A lobby's time: the players' clocks, who is away, and when waiting for someone ends. */
#pragma once

#include "server/lobby/change.h"

#define NEVER_MS INT64_MAX

/* Each takes 0 for no end. */
struct timeouts {
    int64_t first_move_ms;
    int64_t away_ms;
    int64_t rated_move_ms; /* without a clock */
};

struct deadline {
    int64_t at_ms; /* or NEVER_MS */
    int seat;
    enum end_reason reason; /* END_ABORTED calls the game off */
};

/* Whether the seat on turn pays for its time: there is a clock, and the seat is engaged. */
bool clock_is_charging(const struct lobby *lobby);

int64_t clock_left_ms(const struct lobby *lobby, int seat, int64_t now_ms);

/* Starts or stops the turn's stopwatch. */
void clock_run(struct lobby *lobby, bool running, int64_t now_ms);

/* Runs the stopwatch if it may, unless the decision that is being stored (or NULL) ends the turn.
 */
void clock_update(struct lobby *lobby, const struct decision *storing, int64_t now_ms);

/* False when all the people in the game are away, so that nobody is kept waiting. */
bool clock_is_attended(const struct lobby *lobby);

/* False while the lobby is stalled or unattended. The players of a competitive game cannot stop
 * time by going away: it waits for them only after a restart. */
bool clock_may_run(const struct lobby *lobby);

/* Notes that the action at that index is being made on the clock. */
void clock_note_action(struct lobby *lobby, int index, int seat, int64_t gained_ms);

/* By seat, once the game has gone back to that many actions; empty without a clock. All give back
 * the increments. The asker has paid for the time used, and the others get theirs back. */
struct numbers clock_after_undo(const struct lobby *lobby, int asker, int actions_kept,
                                int64_t now_ms);

void clock_set_away(struct lobby *lobby, int64_t player, bool away, int64_t now_ms);

/* The next thing that the passing of time alone will bring about. */
struct deadline clock_deadline(const struct lobby *lobby, struct timeouts timeouts);
