#include "common/game/exercise.h"

const char *const GOAL_NAMES[GOAL_COUNT] = {"win", "defend"};

const char *const PUZZLE_KIND_NAMES[PUZZLE_KIND_COUNT] = {"vcf", "vct"};

const char *const ATTEMPT_RESULT_NAMES[ATTEMPT_RESULT_COUNT] = {
    "solved", "right", "foul", "loses", "escapes", "unproved", "shown"};
