#include "server/engine/programs/commands.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/sys/program.h"

int command_status(bool is_done, const struct problem *problem)
{
    if (is_done)
        return EXIT_SUCCESS;
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", program_name(), problem->text);
    return EXIT_FAILURE;
}
