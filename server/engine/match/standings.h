/* How a match stands. A forfeit is a fault, not a result: neither game of its pair is scored. */
#pragma once

#include <stdio.h>

#include "server/engine/match/game.h"
#include "server/engine/match/score.h"

struct sequential_test {
    bool is_on;
    int elo0;
    int elo1;
};

/* Set `test`, and zero the rest. */
struct standings {
    struct sequential_test test;
    int games;
    int forfeits;
    int forfeits_in_a_row;
    struct match_game previous;
    struct score score;
    struct time_used times[SIDE_COUNT];
    struct buffer faults; /* a line for each forfeit */
};

void standings_free(struct standings *standings);

/* Games come in order. */
void standings_add(struct standings *standings, const struct match_game *result);

/* True once the sequential test has its answer. */
bool standings_are_decisive(const struct standings *standings);

void standings_print_progress(const struct standings *standings, int total_games, FILE *out);
void standings_print_report(const struct standings *standings, const struct match_player *players,
                            FILE *out);
