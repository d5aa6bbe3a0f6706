/* A tournament that tests drive by hand. Player n is called "pn", and the organiser is "org". */
#pragma once

#include "server/tournament/decide.h"

enum { ORGANISER = 1000 };

struct event_fixture {
    struct tournament tournament;
    struct tournament replayed;      /* from the journal alone */
    struct tournament_change change; /* the last */
    struct problem problem;
};

/* With players 1 to `players` entered. */
struct event_fixture *event_open(enum system system, int rounds, int players);

/* Checks that the journal has led to the same state, and frees it. */
void event_close(struct event_fixture *event);

void event_apply(struct event_fixture *event, const struct tournament_change *change);

/* Decides, and applies if it is granted. */
bool event_ask(struct event_fixture *event, struct tournament_request request);

bool event_enter(struct event_fixture *event, int player);
bool event_withdraw(struct event_fixture *event, int player);
bool event_start_round(struct event_fixture *event);

/* Ends the entrant's game of this round. */
void event_score(struct event_fixture *event, int entrant, enum result result);

/* Ends every running game with a win for the opener. */
void event_finish_round(struct event_fixture *event);

/* The last pairing, as "1-4 2-3". Valid until the next call. */
const char *event_pairs(const struct event_fixture *event);
