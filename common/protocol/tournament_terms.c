#include "common/protocol/tournament_terms.h"

const char *const SYSTEM_NAMES[SYSTEM_COUNT] = {"swiss", "roundrobin"};
const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT] = {"csv", "trf", "sgf"};
const char *const RESULT_NAMES[RESULT_COUNT] = {
    "absent", "playing", "win", "draw", "loss", "walkover", "forfeit", "bye", "half-bye", "rest",
};
const char RESULT_LETTERS[RESULT_COUNT + 1] = "UPWDLXFBHR";

int result_half_points(enum result result)
{
    if (result == RESULT_WIN || result == RESULT_FORFEIT_WIN || result == RESULT_BYE)
        return 2;
    return result == RESULT_DRAW || result == RESULT_HALF_BYE;
}

bool result_was_played(enum result result)
{
    return result == RESULT_WIN || result == RESULT_DRAW || result == RESULT_LOSS;
}
