/* What both ends know about tournaments. docs/tournaments.md has the rules. */
#pragma once

#include "common/base/problem.h"

enum {
    MAX_ENTRANTS = 256,
    MAX_ROUNDS = 63, /* so a round robin has at most 64 players */
    MAX_AI_ENTRANTS = 16,
    MAX_TITLE_CHARACTERS = 80,
    TITLE_BYTES = 4 * MAX_TITLE_CHARACTERS + 1,
    DEFAULT_ROUNDS = 5,
    DEFAULT_PAUSE_SECONDS = 30,
    MAX_PAUSE_SECONDS = 24 * 60 * 60,
    PAUSE_MANUAL = -1,
};

#define DEFAULT_TITLE "Tournament"

enum system { SYSTEM_SWISS, SYSTEM_ROUND_ROBIN, SYSTEM_COUNT };
enum export_format { EXPORT_CSV, EXPORT_TRF, EXPORT_SGF, EXPORT_FORMAT_COUNT };

/* What a round brought one player. */
enum result {
    RESULT_ABSENT,
    RESULT_PLAYING,
    RESULT_WIN,
    RESULT_DRAW,
    RESULT_LOSS,
    RESULT_FORFEIT_WIN,
    RESULT_FORFEIT_LOSS,
    RESULT_BYE,
    RESULT_HALF_BYE, /* a late entrant's */
    RESULT_REST,     /* a round robin's bye */
    RESULT_COUNT
};

extern const char *const SYSTEM_NAMES[SYSTEM_COUNT];
extern const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT];
extern const char *const RESULT_NAMES[RESULT_COUNT];

/* As in a cross-table. */
extern const char RESULT_LETTERS[RESULT_COUNT + 1];

/* Seconds, or "manual". NULL is the default. */
bool pause_parse(const char *text, int *seconds, struct problem *problem);

int result_half_points(enum result result);

/* Whether it is of a game that was finished on the board. */
bool result_was_played(enum result result);
