#include "client/config/presets.h"

#include <strings.h>

const struct preset PRESETS[PRESET_COUNT] = {
    {"gomoku", {"freestyle", "15"}, "Five or more in a row wins. The one to start with."},
    {"renju", {"renju", "15"}, "Black may not make two threes, two fours or six at once."},
    {"swap2",
     {"standard", "15", [OPTION_OPENING] = "swap2"},
     "Exactly five. One places three stones; the other picks a colour."},
    {"caro", {"caro", "19"}, "A five that is blocked at both ends does not win."},
    {"tic-tac-toe", {"freestyle", "3"}, "Three in a row on three by three."},
    {"party", {"freestyle", "19", "4", "4"}, "Four players, four in a row, on a big board."},
};

bool preset_apply(struct options *options, struct problem *problem)
{
    const char *name = options->values[OPTION_PRESET];
    for (int i = 0; i < PRESET_COUNT; i++) {
        if (strcasecmp(PRESETS[i].name, name) != 0)
            continue;
        for (int option = 0; option < PRESET_OPTIONS; option++)
            options_set_default(options, (enum option)option, PRESETS[i].values[option]);
        return true;
    }
    return refuse(problem, ERROR_BAD_OPTION, "preset is %s, not \"%s\"",
                  OPTION_SPECS[OPTION_PRESET].help, name);
}
