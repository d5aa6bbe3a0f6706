/* fivelined's command line, and the configuration that it leads to. */
#pragma once

#include "server/config/config.h"

enum mode { MODE_SERVE, MODE_WORK, MODE_CHECK, MODE_BACKUP, MODE_REPAIR, MODE_HELP, MODE_VERSION };

struct options {
    enum mode mode;
    const char *config_path; /* NULL to look in the usual places */
    const char *backup_path;
    struct override {
        char *name;
        const char *value;
    } * overrides;
    int override_count;
};

extern const char OPTIONS_HELP[];

/* The options point into argv, and must be freed even if this fails. */
bool daemon_options_parse(int argc, char **argv, struct options *options, struct problem *problem);
void daemon_options_free(struct options *options);

/* The defaults, then the file, then the command line. On failure there is nothing to free. */
bool daemon_options_load_config(const struct options *options, struct config *config,
                                struct problem *problem);
