/* What the files that decide requests share. */
#pragma once

#include "server/lobby/decide.h"

/* One request, being decided. */
struct hearing {
    const struct lobby *lobby;
    const struct request *request;
    const struct moment *moment;
    seat_set own; /* the seats that the request speaks for */
    struct decision *decision;
    struct problem *problem;
};

bool decide_join(const struct hearing *hearing);
bool decide_add_ai(const struct hearing *hearing);
bool decide_leave(const struct hearing *hearing);
bool decide_act(const struct hearing *hearing);
bool decide_resign(const struct hearing *hearing);
bool decide_forfeit(const struct hearing *hearing);
bool decide_ask(const struct hearing *hearing);
bool decide_decline(const struct hearing *hearing);

bool hearing_check_seated(const struct hearing *hearing);

/* Seated, with a game running, not out of it, and not too late for the request's turn. */
bool hearing_check_playing(const struct hearing *hearing);

/* The seats are indexed by colour. */
void hearing_start_game(const struct hearing *hearing, const int *seats);

/* Charges the turn so far, for a turn that ends without an action. */
void hearing_stop_clock(const struct hearing *hearing);

/* The seats leave the running game, which ends when one is left. */
void hearing_drop_out(const struct hearing *hearing, seat_set seats, enum end_reason reason);
