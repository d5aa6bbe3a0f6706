/* A lobby for tests, with its own time. Player n is called "pn". */
#pragma once

#include "server/lobby/clock.h"
#include "server/lobby/decide.h"

enum { ANN = 1, BOB, CAT, DAN };

struct table {
    struct lobby lobby;
    struct moment moment;
    struct buffer news;    /* of the last request */
    struct buffer journal; /* of them all */
    struct problem problem;
};

/* Takes CREATE's keys. Nobody sits yet; ANN is the creator. */
void table_open(struct table *table, const char *settings);

/* Opens it with first=1, and seats players 1, 2, … so that the game starts. */
void table_start(struct table *table, const char *settings);

void table_close(struct table *table);

/* Decides and, if that succeeds, applies and starts the stopwatch. */
bool table_try(struct table *table, struct request request);

/* These two fail the test if the request fares otherwise. The first returns the news. */
const char *table_do(struct table *table, struct request request);
void table_refuses(struct table *table, struct request request, enum error code);

/* Words as for action_named, each by whoever is on turn. Returns the last one's news. */
const char *table_play(struct table *table, const char *words);

/* Lasts until the table's next request. */
const char *table_snapshot(struct table *table);

struct request joining(int64_t player);
struct request joining_with(int64_t player, const char *companion);
struct request adding_ai(int level, int seat);
struct request acting(int64_t player, const char *word);
struct request asking(int64_t player, enum proposal what);
struct request simply(int64_t player, enum request_kind kind);
