#include "common/game/action.h"

const char *const CHOICE_NAMES[CHOICE_COUNT] = {"keep", "swap", "extend", "offer"};

const char *const END_REASON_NAMES[END_REASON_COUNT] = {
    "none", "line", "foul", "resign", "time", "abandoned", "full", "agreed", "passes", "aborted",
};
