/* pbrain-fiveline: the engine over the Gomocup protocol. */
#include <stdio.h>
#include <stdlib.h>

#include "server/engine/gomocup/brain.h"
#include "server/engine/programs/arguments.h"
#include "server/engine/programs/input.h"

static const char HELP[] =
    "Usage: pbrain-fiveline [--level N] [--exact N] [--seed N] [--ms N] [--table-mb N]\n"
    "                       [--threads N]\n"
    "Plays five in a row over the Gomocup protocol, on standard input and output.\n"
    "\n"
    "  --level N     1 to 10 (default 10)\n"
    "  --exact N     play perfectly once N or fewer points are empty, up to 16\n"
    "  --seed N      repeat the same choices at levels 1 to 9\n"
    "  --ms N        never think longer than this, whatever the manager allows\n"
    "  --table-mb N  memory for remembered positions (default 64)\n"
    "  --threads N   threads for level 10 (default 1)\n"
    "\n"
    "Example:\n"
    "  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\nEND\\n' | pbrain-fiveline\n";

int main(int argc, char **argv)
{
    static const struct known_option OPTIONS[MAX_OPTIONS] = {
        {.name = "level"}, {.name = "exact"},    {.name = "seed"},
        {.name = "ms"},    {.name = "table-mb"}, {.name = "threads"}};
    struct arguments arguments = arguments_parse(argc, argv, OPTIONS, HELP);
    arguments_expect_operands(&arguments, 0, "its commands on standard input");
    struct brain *brain = brain_new(arguments_skill(&arguments), arguments_search(&arguments),
                                    arguments_number(&arguments, "ms", 1, DAY_MS, 0));

    struct input input = {0};
    struct buffer answer = {0};
    bool is_heard = true;
    while (is_heard && input_next(&input) && brain_hear(brain, input.line.bytes, &answer)) {
        is_heard = fputs(buffer_text(&answer), stdout) >= 0 && fflush(stdout) == 0;
        buffer_clear(&answer);
    }
    buffer_free(&answer);
    input_free(&input);
    brain_free(brain);
    return is_heard ? EXIT_SUCCESS : EXIT_FAILURE;
}
