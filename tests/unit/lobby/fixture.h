/* A lobby for tests, with its own time. Player n is called "pn". */
#pragma once

#include "server/lobby/clock.h"
#include "server/lobby/decide.h"

enum { ANN = 1, BOB, CAT, DAN };

struct fixture {
    struct lobby lobby;
    struct moment moment;
    struct buffer news;    /* of the last request */
    struct buffer journal; /* of them all */
    int entries;
    struct problem problem;
};

/* Takes CREATE's keys. Nobody sits yet; ANN is the creator. */
void fixture_open(struct fixture *fixture, const char *settings);

/* Opens it with first=1, and seats players 1, 2, … so that the game starts. */
void fixture_start(struct fixture *fixture, const char *settings);

void fixture_close(struct fixture *fixture);

/* Decides and, if that succeeds, applies and starts the stopwatch. */
bool fixture_try(struct fixture *fixture, struct lobby_request request);

/* The second half of that. */
void fixture_apply(struct fixture *fixture, const struct decision *decision);

/* These two fail the test if the request fares otherwise. The first returns the news. */
const char *fixture_do(struct fixture *fixture, struct lobby_request request);
void fixture_refuses(struct fixture *fixture, struct lobby_request request, enum error code);

/* Words as for action_named, each by whoever is on turn. Returns the last one's news. */
const char *fixture_play(struct fixture *fixture, const char *words);

/* Lasts until the fixture's next request. */
const char *fixture_snapshot(struct fixture *fixture);

struct lobby_request joining(int64_t player);
struct lobby_request joining_with(int64_t player, const char *companion);
struct lobby_request adding_ai(int level, int seat);
struct lobby_request acting(int64_t player, const char *word);
struct lobby_request asking(int64_t player, enum proposal what);
struct lobby_request simply(int64_t player, request_decider *kind);
