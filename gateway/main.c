#include <stdio.h>
#include <stdlib.h>

#include "gateway/gateway.h"

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
    struct gateway_options options;
    struct problem problem;
    if (!gateway_options_parse(&options, argc, argv, &problem)) {
        fprintf(stderr, "fiveline-ssh: %s (see fiveline-ssh --help)\n", problem.text);
        return EXIT_USAGE;
    }
    if (options.wants_help || options.wants_version) {
        fputs(options.wants_help ? GATEWAY_HELP : "fiveline-ssh " FIVELINE_VERSION "\n", stdout);
        return EXIT_SUCCESS;
    }
    if (gateway_run(&options, &problem))
        return EXIT_SUCCESS;
    fprintf(stderr, "fiveline-ssh: %s\n", problem.text);
    return EXIT_FAILURE;
}
