/* A tournament: its entrants, and what each did in each round. Like the lobby, it is a pure state
 * machine: decide.h turns a request into a change, and apply.h makes it. */
#pragma once

#include "common/protocol/tournament_terms.h"
#include "server/lobby/lobby.h"

enum { NO_ENTRANT = 0, MAX_BOARDS = MAX_ENTRANTS / 2 };

/* One entrant's part in one round. Zeroed, it is an absence. */
struct slot {
    enum result result;
    enum result on_board; /* differs from the result once that has been corrected */
    int16_t opponent;
    bool opens;
    int64_t game_id; /* 0 until it has ended, and if there was none */
};

struct entrant {
    struct occupant who; /* with the rating that they entered with */
    bool is_withdrawn;
    int returns;
    struct slot rounds[MAX_ROUNDS + 1];
};

struct tournament {
    int64_t id;
    int64_t organiser;
    char organiser_name[NAME_BYTES];
    char title[TITLE_BYTES];
    char code[CODE_LENGTH + 1]; /* empty if it is open to all */
    enum system system;
    int rounds;               /* a round robin has 0 until it starts */
    int pause_seconds;        /* or PAUSE_MANUAL */
    struct settings settings; /* without moves */

    /* Owned, and numbered from 1 in order of entry. Before the start, one who leaves is deleted. */
    struct entrant *entrants;
    int entrant_count;
    int64_t *barred; /* owned: the players who have been removed */
    int barred_count;

    int round; /* the last that was paired */
    int games_running;
    bool is_cut_short; /* no further round will be paired */
    int entries;       /* these two are counted only to be limited */
    int corrections;
    int64_t started_unix_seconds;
    int64_t changed_unix_seconds;
};

void tournament_copy(struct tournament *copy, const struct tournament *tournament);
void tournament_free(struct tournament *tournament);

/* It is playing from its first round to its last result, pauses included. */
enum lobby_state tournament_state(const struct tournament *tournament);

/* These two return an entrant's number, or NO_ENTRANT. */
int tournament_find_player(const struct tournament *tournament, int64_t player);
int tournament_find_name(const struct tournament *tournament, const char *name);

/* Whether the player has entered, and is not withdrawn. */
bool tournament_is_entered_by(const struct tournament *tournament, int64_t player);

/* Entrants who are not withdrawn. */
int tournament_count_active(const struct tournament *tournament);

static inline const struct slot *tournament_slot(const struct tournament *tournament, int entrant,
                                                 int round)
{
    return &tournament->entrants[entrant].rounds[round];
}

/* A round's games, from the top board down. A bye has no `second`. */
struct pairing {
    int count;
    struct pair {
        int opener;
        int second;
    } pairs[MAX_BOARDS];
};
