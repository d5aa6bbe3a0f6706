#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "client/app/commands/start.h"
#include "client/config/usage.h"
#include "client/plain/plain.h"
#include "client/record/record_command.h"
#include "client/ui/run.h"
#include "common/protocol/gateway.h"
#include "common/sandbox/sandbox.h"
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

/* As the first command, it comes after the terminal's description is read and before any key. */
static bool confine_guest(struct command *command, struct problem *problem)
{
    command->is_fatal = true;
    tzset();
    return sandbox_enter(".") ||
           refuse(problem, ERROR_DENIED, "the sandbox cannot be set up: %s", strerror(errno));
}

static int run(const struct options *options)
{
    struct app app;
    struct problem problem;
    if (!app_init(&app, options, &problem))
        return fail(&problem, false);
    struct command_queue commands = {.app = &app};
    if (options->guest)
        command_queue_add(&commands, confine_guest, "");
    command_queue_add(&commands, start_from_command_line, "");
    if (options->values[OPTION_PLAIN] || options_run_once(options) || !ui_run(&commands))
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

static int play(int argc, char **argv, const struct guest *guest)
{
    setlocale(LC_CTYPE, "");
    struct options options = {.guest = guest};
    struct problem problem;
    int status =
        options_parse_argv(&options, argc, argv, &problem) ? run(&options) : fail(&problem, true);
    options_release(&options);
    return status;
}

/* Libraries' exit handlers are skipped, since the sandbox would refuse what they do. */
_Noreturn static void play_as_guest(int argc, char **argv)
{
    struct guest guest;
    struct problem problem;
    int status = guest_read(&guest, &problem) ? play(argc, argv, &guest) : fail(&problem, true);
    fflush(stdout);
    _exit(status);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], GATEWAY_ARGUMENT) == 0)
        play_as_guest(argc - 1, argv + 1);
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
    return play(argc, argv, NULL);
}
