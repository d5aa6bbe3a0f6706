#include "common/protocol/tournament_terms.h"

#include <strings.h>

#include "common/base/number.h"

const char *const SYSTEM_NAMES[SYSTEM_COUNT] = {"swiss", "roundrobin"};
const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT] = {"csv", "trf", "sgf"};
const char *const RESULT_NAMES[RESULT_COUNT] = {
    "absent", "playing", "win", "draw", "loss", "walkover", "forfeit", "bye", "half-bye", "rest",
};
const char RESULT_LETTERS[RESULT_COUNT + 1] = "UPWDLXFBHR";

bool pause_parse(const char *text, int *seconds, struct problem *problem)
{
    *seconds = text ? PAUSE_MANUAL : DEFAULT_PAUSE_SECONDS;
    return !text || strcasecmp(text, "manual") == 0 ||
           number_parse_int(text, 0, MAX_PAUSE_SECONDS, seconds) ||
           refuse(problem, ERROR_BAD_OPTION, "pause is manual, or 0 to %d seconds, not \"%s\"",
                  MAX_PAUSE_SECONDS, text);
}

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
