/* Points, tie-breaks and ranks. Unplayed rounds count by FIDE's rule of 2024. */
#pragma once

#include "server/tournament/tournament.h"

/* Each in quarters of a point, which Berger needs. */
struct standing {
    int entrant;
    int points;
    int buchholz;
    int berger;
};

struct standings {
    int count;
    struct standing rows[MAX_ENTRANTS]; /* best first */
    int ranks[MAX_ENTRANTS + 1];        /* by entrant, from 1 */
};

/* A game that is still running counts for nothing. */
void standings_compute(const struct tournament *tournament, struct standings *standings);

struct points_text {
    char text[16];
};

/* "3", "3.5" or "8.25". */
struct points_text standings_points_text(int quarters);

/* Appends a cross-table's row, such as "W9,D3,B": each result's letter, and the opponent's rank. */
void standings_write_results(struct buffer *out, const struct tournament *tournament,
                             const struct standings *standings, int entrant);
