#include "gateway/options.h"

#include <getopt.h>
#include <stddef.h>

#include "common/base/number.h"
#include "common/protocol/gateway.h"
#include "common/sys/unix_socket.h"

enum { MOST = 1000 * 1000 };

const char GATEWAY_HELP[] =
    "Usage: fiveline-ssh --server SOCKET --data DIR [OPTION]...\n"
    "Gives the fiveline client to anyone who connects with ssh, with no key or account.\n"
    "\n"
    "  --server SOCKET           the path in fivelined's server.proxy_socket\n"
    "  --data DIR                where the host key and the guests' folders are kept\n"
    "  --listen HOST:PORT        where to listen (localhost:5522); :5522 is every address\n"
    "  --address HOST[:PORT]     what guests are told to connect to (where they arrived)\n"
    "  --guests N                connections in all (500)\n"
    "  --per-address N           connections from one address (64); 0 for no limit\n"
    "  --identities N            guests that are remembered (10000)\n"
    "  --idle SECONDS            how long a guest may type nothing (3600)\n"
    "  --patience SECONDS        time to log in (30); a dead link gets twice as long\n"
    "  --hosted                  for fiveline host: seat guests at once, and end with the host\n"
    "  --help, --version\n"
    "\n"
    "Example:\n"
    "  fiveline-ssh --listen :5522 --server /run/fiveline/proxy --data ssh\n";

static bool read_number(int *number, int min, const char *name, struct problem *problem)
{
    return number_parse_int(optarg, min, MOST, number) ||
           refuse(problem, ERROR_SYNTAX, "%s takes a number from %d to %d, not \"%s\"", name, min,
                  MOST, optarg);
}

static bool take_option(struct gateway_options *options, int option, const char *word,
                        struct problem *problem)
{
    switch (option) {
    case 'l':
        return address_parse(optarg, DEFAULT_SSH_PORT, &options->listen, problem);
    case 'a':
        return address_parse(optarg, 0, &options->address, problem);
    case 's':
        options->server = optarg;
        return unix_socket_fits(optarg) ||
               refuse(problem, ERROR_SYNTAX, "%s is too long a path for a socket", optarg);
    case 'd':
        options->data = optarg;
        return true;
    case 'g':
        return read_number(&options->guests, 1, "--guests", problem);
    case 'p':
        return read_number(&options->per_address, 0, "--per-address", problem);
    case 'i':
        return read_number(&options->identities, 1, "--identities", problem);
    case 'I':
        return read_number(&options->idle_seconds, 1, "--idle", problem);
    case 'P':
        return read_number(&options->patience_seconds, 1, "--patience", problem);
    case 'H':
        options->is_hosted = true;
        return true;
    case 'h':
        options->wants_help = true;
        return true;
    case 'v':
        options->wants_version = true;
        return true;
    case ':':
        return refuse(problem, ERROR_SYNTAX, "%s needs a value", word);
    default:
        return refuse(problem, ERROR_SYNTAX, "unknown option %s", word);
    }
}

bool gateway_options_parse(struct gateway_options *options, int argc, char **argv,
                           struct problem *problem)
{
    static const struct option KNOWN[] = {
        {"listen", required_argument, NULL, 'l'},
        {"address", required_argument, NULL, 'a'},
        {"server", required_argument, NULL, 's'},
        {"data", required_argument, NULL, 'd'},
        {"guests", required_argument, NULL, 'g'},
        {"per-address", required_argument, NULL, 'p'},
        {"identities", required_argument, NULL, 'i'},
        {"idle", required_argument, NULL, 'I'},
        {"patience", required_argument, NULL, 'P'},
        {"hosted", no_argument, NULL, 'H'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    static const struct gateway_options USUAL = {.listen = {"localhost", DEFAULT_SSH_PORT},
                                                 .guests = 500,
                                                 .per_address = 64,
                                                 .identities = 10000,
                                                 .idle_seconds = 3600,
                                                 .patience_seconds = 30};
    *options = USUAL;
    for (int option, at = optind; (option = getopt_long(argc, argv, "+:h", KNOWN, NULL)) != -1;
         at = optind)
        if (!take_option(options, option, argv[at], problem))
            return false;
    if (optind < argc)
        return refuse(problem, ERROR_SYNTAX, "unexpected argument %s", argv[optind]);
    return options->wants_help || options->wants_version || (options->server && options->data) ||
           refuse(problem, ERROR_SYNTAX, "%s is needed", options->server ? "--data" : "--server");
}
