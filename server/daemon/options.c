#include "server/daemon/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"

const char OPTIONS_HELP[] =
    "Usage: fivelined [OPTION]...\n"
    "Hosts games of Gomoku, Renju and k in a row. It needs no configuration, and listens\n"
    "on this machine only unless told otherwise.\n"
    "\n"
    "  --listen HOST:PORT        where to listen; :5515 is every address, port 0 any free port\n"
    "  --data DIR                where games are kept (~/.local/share/fiveline/server)\n"
    "  --config FILE             an INI file (~/.config/fiveline/fivelined.conf, or\n"
    "                            /etc/fiveline/fivelined.conf, if there is one)\n"
    "  --set SECTION.KEY=VALUE   override one setting\n"
    "  --check                   check the configuration, print every setting, and exit\n"
    "  --backup FILE             copy the database, even a running server's, and exit\n"
    "  --repair                  rebuild a damaged database from what can be read, and exit\n"
    "  --worker                  host nothing, and think for the servers that share ai.redis\n"
    "  --help, --version\n"
    "\n"
    "Examples:\n"
    "  fivelined --listen :5515\n"
    "  fivelined --config fivelined.conf --check\n"
    "  fivelined --set limits.per_address=0 --set games.away_seconds=60\n"
    "  fivelined --worker --set ai.redis=localhost:6379\n"
    "\n"
    "SIGHUP reloads limits and certificates. SIGINT and SIGTERM stop it; games carry on at the\n"
    "next start.\n";

static const char SYSTEM_CONFIG_PATH[] = "/etc/fiveline/fivelined.conf";

static void add_override(struct options *options, const char *name, size_t name_length,
                         const char *value)
{
    char *copy = memory_alloc(name_length + 1, 1);
    memcpy(copy, name, name_length);
    options->overrides[options->override_count++] = (struct override){copy, value};
}

static bool take_option(struct options *options, int option, const char *word,
                        struct problem *problem)
{
    switch (option) {
    case 'l':
        add_override(options, "server.listen", strlen("server.listen"), optarg);
        return true;
    case 'd':
        add_override(options, "server.data", strlen("server.data"), optarg);
        return true;
    case 's':
        if (!strchr(optarg, '='))
            return refuse(problem, ERROR_SYNTAX, "--set takes section.key=value, not %s", optarg);
        add_override(options, optarg, strcspn(optarg, "="), strchr(optarg, '=') + 1);
        return true;
    case 'c':
        options->config_path = optarg;
        return true;
    case 'b':
        if (strcmp(optarg, "-") == 0)
            return refuse(problem, ERROR_SYNTAX, "--backup needs a file, not standard output");
        options->backup_path = optarg;
        options->mode = MODE_BACKUP;
        return true;
    case MODE_WORK:
        /* So that --check can be added to a worker's command, in any place. */
        if (options->mode == MODE_SERVE)
            options->mode = MODE_WORK;
        return true;
    case MODE_CHECK:
    case MODE_REPAIR:
    case MODE_HELP:
    case MODE_VERSION:
        options->mode = (enum mode)option;
        return true;
    case 'h':
        options->mode = MODE_HELP;
        return true;
    case ':':
        return refuse(problem, ERROR_SYNTAX, "%s needs a value", word);
    default:
        return refuse(problem, ERROR_SYNTAX, "unknown option %s", word);
    }
}

static bool apply_overrides(const struct options *options, struct config *config,
                            struct problem *problem)
{
    for (int i = 0; i < options->override_count; i++)
        if (!config_set(config, options->overrides[i].name, options->overrides[i].value, NULL,
                        problem))
            return false;
    return true;
}

bool daemon_options_parse(int argc, char **argv, struct options *options, struct problem *problem)
{
    static const struct option KNOWN[] = {
        {"listen", required_argument, NULL, 'l'},
        {"data", required_argument, NULL, 'd'},
        {"config", required_argument, NULL, 'c'},
        {"set", required_argument, NULL, 's'},
        {"backup", required_argument, NULL, 'b'},
        {"worker", no_argument, NULL, MODE_WORK},
        {"check", no_argument, NULL, MODE_CHECK},
        {"help", no_argument, NULL, MODE_HELP},
        {"version", no_argument, NULL, MODE_VERSION},
        {"repair", no_argument, NULL, MODE_REPAIR},
        {0},
    };
    *options =
        (struct options){.overrides = memory_alloc((size_t)argc, sizeof *options->overrides)};
    for (int option, at = optind; (option = getopt_long(argc, argv, "+:h", KNOWN, NULL)) != -1;
         at = optind)
        if (!take_option(options, option, argv[at], problem))
            return false;
    if (optind < argc)
        return refuse(problem, ERROR_SYNTAX, "unexpected argument %s", argv[optind]);
    /* A bad value here is wrong usage, which a bad one in the file is not. */
    struct config trial;
    config_init(&trial);
    bool sound = apply_overrides(options, &trial, problem);
    config_free(&trial);
    return sound;
}

void daemon_options_free(struct options *options)
{
    for (int i = 0; i < options->override_count; i++)
        free(options->overrides[i].name);
    free(options->overrides);
}

/* Leaves *path empty if the user has no home. */
static void write_xdg_path(struct buffer *path, const char *variable, const char *under_home,
                           const char *name)
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base && *base == '/')
        buffer_printf(path, "%s/fiveline/%s", base, name);
    else if (home && *home)
        buffer_printf(path, "%s/%s/fiveline/%s", home, under_home, name);
}

static bool read_any_file(const struct options *options, struct config *config,
                          struct problem *problem)
{
    if (options->config_path)
        return config_read_file(config, options->config_path, problem);
    struct buffer own = {0};
    write_xdg_path(&own, "XDG_CONFIG_HOME", ".config", "fivelined.conf");
    const char *path = own.bytes && access(own.bytes, F_OK) == 0 ? own.bytes : SYSTEM_CONFIG_PATH;
    bool sound = access(path, F_OK) != 0 || config_read_file(config, path, problem);
    buffer_free(&own);
    return sound;
}

static bool choose_data_folder(struct config *config, struct problem *problem)
{
    if (*config->server.data)
        return true;
    struct buffer path = {0};
    write_xdg_path(&path, "XDG_DATA_HOME", ".local/share", "server");
    bool chosen = path.length > 0 ? config_set(config, "server.data", path.bytes, NULL, problem)
                                  : refuse(problem, ERROR_BAD_OPTION,
                                           "HOME is not set; say where to keep games with --data");
    buffer_free(&path);
    return chosen;
}

bool daemon_options_load_config(const struct options *options, struct config *config,
                                struct problem *problem)
{
    config_init(config);
    if (read_any_file(options, config, problem) && apply_overrides(options, config, problem) &&
        (options->mode == MODE_WORK || choose_data_folder(config, problem)) &&
        config_check(config, problem))
        return true;
    config_free(config);
    return false;
}
