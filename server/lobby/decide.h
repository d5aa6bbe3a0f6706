/* The half of a lobby that judges requests. It changes nothing. */
#pragma once

#include "server/lobby/change.h"

struct decide_context;

/* Each kind of request is known by the function that decides it. */
typedef bool request_decider(const struct decide_context *context);

request_decider decide_nothing; /* always granted */
request_decider decide_join, decide_add_ai, decide_leave;
request_decider decide_seat_pair; /* the server's own: fills a new lobby's two seats at once */
request_decider decide_act, decide_resign, decide_abort;
request_decider decide_forfeit; /* the server's own: a seat loses, or the game is called off */
request_decider decide_ask;
request_decider decide_decline; /* a proposal, or an invitation */

enum { ANY_TURN = 0, PAST_TURN = -1 }; /* turns count from 1 */

struct lobby_request {
    request_decider *kind;
    int64_t player; /* NO_PLAYER when the server speaks for `seat` */
    int seat;       /* may be NO_SEAT for a player */
    int64_t turn;   /* act, and an AI's ask and decline: only if that is still the turn */
    union {
        struct {
            struct occupant occupant; /* join, add_ai; the symbol is a wish, and may be empty */
            struct occupant opponent; /* seat_pair, with `occupant` for seat 1 */
            bool is_account;          /* join */
            bool is_companion;        /* join: another person at the player's keyboard */
            bool is_seeking;          /* join: only if the lobby still waits, with nobody away */
        };
        struct action action;   /* act */
        enum end_reason reason; /* forfeit */
        enum proposal what;     /* ask */
    };
};

/* All that deciding needs from the world outside. */
struct moment {
    int64_t now_ms;
    int64_t unix_seconds;
    int64_t next_game_id;
    uint32_t seed; /* for choosing who moves first */
};

/* A request that is already fulfilled is granted with no changes. */
bool lobby_decide(const struct lobby *lobby, const struct lobby_request *request,
                  const struct moment *moment, struct decision *decision, struct problem *problem);
