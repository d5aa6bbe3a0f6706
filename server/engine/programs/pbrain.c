/* pbrain-fiveline: the engine over the Gomocup protocol. */
#include <stdio.h>
#include <stdlib.h>

#include "server/engine/gomocup/brain.h"
#include "server/engine/programs/arguments.h"
#include "server/engine/programs/input.h"
#include "server/engine/programs/manager.h"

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
    struct skill skill = arguments_skill(&arguments);
    struct search search = arguments_search(&arguments);
    int64_t most_ms = arguments_number(&arguments, "ms", 1, DAY_MS, 0);

    struct manager *manager = manager_listen();
    if (!manager) {
        fputs("pbrain-fiveline: the system allows no more threads or pipes\n", stderr);
        return EXIT_FAILURE;
    }
    struct brain *brain = brain_new(skill, search, most_ms, manager_stop_flag(manager));
    struct buffer answer = {0};
    bool is_heard = true;
    for (const char *line; is_heard && (line = manager_next(manager)); buffer_clear(&answer)) {
        if (*line)
            brain_hear(brain, line, &answer);
        else
            brain_refuse(brain, &(struct problem){ERROR_TOO_LONG, INPUT_TOO_LONG}, &answer);
        if (!manager_has_left(manager))
            is_heard = fputs(buffer_text(&answer), stdout) >= 0 && fflush(stdout) == 0;
    }
    if (is_heard)
        manager_free(manager);
    buffer_free(&answer);
    brain_free(brain);
    return is_heard ? EXIT_SUCCESS : EXIT_FAILURE;
}
