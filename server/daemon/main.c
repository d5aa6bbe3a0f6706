#include <stdio.h>
#include <stdlib.h>

#include "common/sys/tls.h"
#include "server/ai/remote/remote.h"
#include "server/daemon/daemon.h"
#include "server/daemon/mistakes.h"
#include "server/store/directory.h"

enum { EXIT_USAGE = 2 };

static bool check(const struct config *config, struct problem *problem)
{
    if (*config->tls.listen) {
        SSL_CTX *tls = tls_load_context(config->tls.certificate, config->tls.key, problem);
        if (!tls)
            return false;
        tls_free_context(tls);
    }
    struct buffer settings = {0};
    config_write(&settings, config);
    fputs(settings.bytes, stdout);
    buffer_free(&settings);
    return true;
}

static bool repair(const struct config *config, struct problem *problem)
{
    struct buffer report = {0};
    bool done = directory_repair(config->server.data, &report, problem);
    if (done)
        fputs(report.bytes, stdout);
    buffer_free(&report);
    return done;
}

static bool run(const struct options *options, struct problem *problem)
{
    if (options->mode == MODE_HELP || options->mode == MODE_VERSION) {
        fputs(options->mode == MODE_HELP ? OPTIONS_HELP : "fivelined " FIVELINE_VERSION "\n",
              stdout);
        return true;
    }
    struct config config;
    if (!daemon_options_load_config(options, &config, problem))
        return false;
    bool done;
    if (options->mode == MODE_BACKUP)
        done = directory_back_up(config.server.data, options->backup_path, problem);
    else if (options->mode == MODE_REPAIR)
        done = repair(&config, problem);
    else if (*config.ai.redis && !remote_check_built(problem))
        done = false;
    else if (options->mode == MODE_CHECK)
        done = mistakes_check(&config, problem) && check(&config, problem);
    else if (options->mode == MODE_WORK)
        done = worker_run(&config, problem);
    else
        done = daemon_run(options, &config, problem);
    config_free(&config);
    return done;
}

int main(int argc, char **argv)
{
    struct options options;
    struct problem problem;
    int status = EXIT_SUCCESS;
    if (!daemon_options_parse(argc, argv, &options, &problem)) {
        fprintf(stderr, "fivelined: %s (see fivelined --help)\n", problem.text);
        status = EXIT_USAGE;
    } else if (!run(&options, &problem)) {
        fprintf(stderr, "fivelined: %s\n", problem.text);
        status = EXIT_FAILURE;
    }
    daemon_options_free(&options);
    return status;
}
