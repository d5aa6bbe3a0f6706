#include "client/config/usage.h"

#include <stdio.h>
#include <string.h>

#include "client/config/options.h"

enum { OPTION_COLUMN_CELLS = 21 };

static const char COMMANDS[] =
    "Usage: fiveline [COMMAND] [OPTION]...\n"
    "Play Gomoku, Renju and every k-in-a-row game. With no command, show a menu.\n"
    "\n"
    "  ai                           play the AI\n"
    "  learn [LESSON]               learn the game, in short lessons on the board\n"
    "  puzzle                       find forced wins, at your strength\n"
    "  local                        several people at this keyboard\n"
    "  demo                         watch AIs play each other\n"
    "  host                         start a server for the LAN, and open a lobby\n"
    "  new --server HOST[:PORT]     open a lobby on that server\n"
    "  play [HOST[:PORT]]           play whoever comes, there or on the LAN\n"
    "  challenge NAME [NAME]        invite that player; with two, to play each other\n"
    "  join [HOST[:PORT]] [LOBBY]   sit down; with no host, find one on the LAN\n"
    "  watch [HOST[:PORT]] [LOBBY]  the same, as a spectator\n"
    "  tournament create [TITLE]    hold a tournament, on --server or for the LAN\n"
    "  tournament VERB [N] [HOST]   join, watch, leave, list, standings or games;\n"
    "                               for its organiser, start, addai or end\n"
    "  tournament VERB [N] WORDS    export [NAME] or player NAME; for its organiser,\n"
    "                               say TEXT, remove NAME, correct NAME win|draw|loss\n"
    "  replay FILE                  step through a saved game\n"
    "  analyse [RECORD]             try moves, see the engine's, and keep notes\n"
    "  record check|convert|show    work on saved games; see fiveline record --help\n"
    "\n"
    "Options:\n";

static const char EXAMPLES[] =
    "  --help, --version\n"
    "\n"
    "Examples:\n"
    "  fiveline ai --level 6 --as black\n"
    "  fiveline host --rule renju --clock 5+3     and your friend: fiveline join\n"
    "  fiveline local --size 3 --names ann,bob\n"
    "  fiveline ai --from \"h8 i9 j8\" --as white\n"
    "\n"
    "A move is typed h8, or 8 8 (row, then column). In a game, ? lists the keys.\n";

void usage_print(void)
{
    fputs(COMMANDS, stdout);
    for (int option = 0; option < OPTION_COUNT; option++) {
        const struct option_spec *spec = &OPTION_SPECS[option];
        printf("  --%s %-*s%s\n", spec->name, OPTION_COLUMN_CELLS - 1 - (int)strlen(spec->name),
               spec->argument ? spec->argument : "", spec->help);
    }
    fputs(EXAMPLES, stdout);
}
