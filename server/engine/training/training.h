/* Makes the engine's weights from its own games. */
#pragma once

#include "common/base/problem.h"

#include <stdint.h>
#include <stdio.h>

struct selfplay_options {
    const char *games_path;
    const char *weights_path; /* NULL for the built-in ones */
    int games;                /* that the file should hold in the end */
    uint64_t nodes;           /* a move; the search finishes the depth in which it passes them */
    uint64_t seed;
};

/* Adds games under every rule to the file. Each depends only on the options and
 * its number, so a run that was stopped carries on to the same file. */
bool selfplay_run(const struct selfplay_options *options, FILE *progress, struct problem *problem);

struct training_options {
    const char *const *games_paths;
    int games_path_count;     /* with none, the starting weights are written as they are */
    const char *from_path;    /* the weights to start from; NULL for random ones */
    const char *weights_path; /* replaced after every epoch, so a stopped run can start from it */
    int epochs;
    uint64_t seed;
};

/* Fits the weights to the games, but for every twentieth, on which it reports the loss. */
bool training_run(const struct training_options *options, FILE *progress, struct problem *problem);
