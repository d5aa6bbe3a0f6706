/* The half of a lobby that judges requests. It changes nothing. */
#pragma once

#include "server/lobby/event.h"

enum request_kind {
    REQUEST_NOTHING, /* always granted */
    REQUEST_JOIN,
    REQUEST_ADD_AI,
    REQUEST_LEAVE,
    REQUEST_ACT,
    REQUEST_RESIGN,
    REQUEST_FORFEIT, /* the server's own: a seat loses, or the game is called off */
    REQUEST_ASK,
    REQUEST_DECLINE,
};

enum { ANY_TURN = 0, PAST_TURN = -1 }; /* turns count from 1 */

struct lobby_request {
    enum request_kind kind;
    int64_t player; /* NO_PLAYER when the server speaks for `seat` */
    int seat;       /* may be NO_SEAT for a player */
    int64_t turn;   /* ACT, and an AI's ASK and DECLINE: only if that is still the turn */
    union {
        struct {
            struct occupant occupant; /* JOIN, ADD_AI; the symbol is a wish, and may be empty */
            bool is_account;          /* JOIN */
            bool is_companion;        /* JOIN: another person at the player's keyboard */
        };
        struct action action;   /* ACT */
        enum end_reason reason; /* FORFEIT */
        enum proposal what;     /* ASK */
    };
};

/* All that deciding needs from the world outside. */
struct moment {
    int64_t now_ms;
    int64_t unix_seconds;
    int64_t next_game_id;
    uint32_t luck;
};

/* A request that is already fulfilled is granted with no events. */
bool lobby_decide(const struct lobby *lobby, const struct lobby_request *request,
                  const struct moment *moment, struct decision *decision, struct problem *problem);
