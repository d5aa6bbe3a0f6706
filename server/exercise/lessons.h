/* The lessons, in the order in which they are taught. */
#pragma once

#include "common/game/exercise.h"

/* Each text fits beside the board on a screen of 80 by 24. */
struct lesson {
    const char *title;
    const char *position; /* as keys */
    enum goal goal;
    const char *task;
    const char *moral; /* for when it is solved */
};

extern const struct lesson LESSONS[];
extern const int LESSON_COUNT;
