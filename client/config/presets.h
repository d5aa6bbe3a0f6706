/* Well-known games, each a name for a few options. */
#pragma once

#include "client/config/options.h"

enum { PRESET_COUNT = 6, PRESET_OPTIONS = OPTION_OPENING + 1 };

struct preset {
    const char *name;
    const char *values[PRESET_OPTIONS]; /* by enum option; NULL leaves the usual value */
    const char *meaning;
};

extern const struct preset PRESETS[PRESET_COUNT];

/* Gives the options that are not set the values of the preset that they name. */
bool preset_apply(struct options *options, struct problem *problem);
