#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/commands/start.h"
#include "client/config/usage.h"
#include "client/plain/plain.h"
#include "client/record/record_command.h"
#include "client/ui/run.h"
#include "common/sys/signals.h"
#include "common/text/text.h"

enum { EXIT_USAGE = 2 };

static bool has_argument(int argc, char **argv, const char *argument)
{
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], argument) == 0)
            return true;
    return false;
}

static int fail(const struct problem *problem, bool is_misuse)
{
    struct buffer text = {0};
    text_add_cleaned(&text, problem->text, strlen(problem->text));
    fprintf(stderr, "fiveline: %s%s\n", buffer_text(&text),
            is_misuse ? ". See fiveline --help" : "");
    buffer_free(&text);
    return is_misuse ? EXIT_USAGE : EXIT_FAILURE;
}

static int run(const struct options *options)
{
    struct app app;
    struct problem problem;
    if (!app_init(&app, options, &problem))
        return fail(&problem, false);
    struct command_queue commands = {.app = &app};
    command_queue_add(&commands, start_from_command_line, "");
    if (options->values[OPTION_PLAIN] || !ui_run(&commands))
        plain_run(&commands);
    command_queue_free(&commands);
    app_free(&app);
    /* A shell tells an interrupted program from one that failed by how it dies. */
    if (app.ending.signal)
        signals_raise_default(app.ending.signal);
    if (app.ending.has_failed)
        return fail(&app.ending.failure, app.ending.failure.code == ERROR_BAD_OPTION);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "record") == 0)
        return record_command_main(argc - 1, argv + 1);
    if (has_argument(argc, argv, "--help") || has_argument(argc, argv, "-h") ||
        (argc == 2 && strcmp(argv[1], "help") == 0)) {
        usage_print();
        return EXIT_SUCCESS;
    }
    if (has_argument(argc, argv, "--version")) {
        puts("fiveline " FIVELINE_VERSION);
        return EXIT_SUCCESS;
    }
    setlocale(LC_CTYPE, "");
    struct options options = {0};
    struct problem problem;
    int status =
        options_parse_argv(&options, argc, argv, &problem) ? run(&options) : fail(&problem, true);
    options_release(&options);
    return status;
}
