/* The half of a tournament that judges requests. It changes nothing. */
#pragma once

#include "server/tournament/change.h"

struct tournament_request;

/* Each kind of request is known by the function that decides it. The change starts as UNCHANGED,
 * and stays so if the request is already fulfilled. */
typedef bool tournament_decider(const struct tournament *tournament,
                                const struct tournament_request *request,
                                struct tournament_change *change, struct problem *problem);

tournament_decider tournament_do_nothing; /* always granted */

/* A player's. */
tournament_decider tournament_enter, tournament_withdraw;

/* The organiser's, or the server's. Starting a round takes a while, since it pairs the players. */
tournament_decider tournament_add_ai, tournament_remove, tournament_start_round, tournament_correct,
    tournament_cut_short;

/* The server's: scores the entrant's game without playing it, since one of the two has withdrawn.
 */
tournament_decider tournament_walk_over;

struct tournament_request {
    tournament_decider *kind;
    int64_t player; /* NO_PLAYER for the server, and for an administrator acting as organiser */
    struct occupant who; /* enter, add_ai; only the name for remove and correct */
    bool is_account;     /* enter */
    int entrant;         /* walk_over */
    int round;           /* correct, where 0 is the latest; start_round, where 0 is the next */
    enum result result;  /* correct: a win, a draw or a loss */
};

bool tournament_decide(const struct tournament *tournament,
                       const struct tournament_request *request, int64_t unix_seconds,
                       struct tournament_change *change, struct problem *problem);

bool tournament_check_organiser(const struct tournament *tournament, int64_t player,
                                struct problem *problem);

/* What the end of a tournament's game means for the opener, who has seat 1. */
struct score tournament_score_game(const struct lobby *ended, int round);
