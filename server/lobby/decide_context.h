/* What the files that decide requests share. */
#pragma once

#include "server/lobby/decide.h"

/* One request, being decided. */
struct decide_context {
    const struct lobby *lobby;
    const struct lobby_request *request;
    const struct moment *moment;
    seat_set own; /* the seats that the request speaks for */
    struct decision *decision;
    struct problem *problem;
};

bool decide_check_seated(const struct decide_context *context);

/* Seated, with a game running, not out of it, and not too late for the request's turn. */
bool decide_check_playing(const struct decide_context *context);

/* The seats are indexed by colour. */
void decide_start_game(const struct decide_context *context, const int *seats);

/* Charges the turn so far, for a turn that ends without an action. */
void decide_stop_clock(const struct decide_context *context);

/* The seats leave the running game, which ends when one is left. */
void decide_drop_out(const struct decide_context *context, seat_set seats, enum end_reason reason);
