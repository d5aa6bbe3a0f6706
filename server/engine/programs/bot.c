#include "server/engine/bot/bot.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/text/name.h"
#include "common/text/source.h"
#include "server/engine/programs/commands.h"

enum {
    USUAL_MOVE_MS = 2000,
    USUAL_GAMES = 4,
    MAX_GAMES = 32, /* the pool lets so many programs think at once */
    MB_BYTES = 1024 * 1024,
    PASSWORD_FILE_BYTES = 4096,
};

static const char CODE_CHARACTERS[] =
    "0123456789-ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/* Its first line. Never from the command line or the environment, which others can read. */
static bool read_password(const char *path, struct buffer *password, struct problem *problem)
{
    FILE *file = fopen(path, "re");
    char bytes[PASSWORD_FILE_BYTES];
    size_t length = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    int error = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (error)
        return refuse(problem, ERROR_NOT_FOUND, "%s: %s", path, strerror(error));
    struct source source;
    source_init(&source, bytes, length);
    bool has_line = source_take_line(&source, password);
    source_free(&source);
    return has_line || refuse(problem, ERROR_NOT_FOUND, "%s has no password in it", path);
}

static struct terms read_terms(const struct arguments *arguments)
{
    struct terms terms = {
        .rules = arguments_text(arguments, "rule"),
        .sizes = arguments_text(arguments, "size"),
        .openings = arguments_text(arguments, "opening"),
        .inviters = arguments_text(arguments, "from"),
        .clock_seconds = {0, INT32_MAX},
        .rated = arguments_text(arguments, "rated"),
    };
    arguments_pair(arguments, "clock", 0, INT32_MAX, terms.clock_seconds);
    return terms;
}

static struct bot_options read_options(const struct arguments *arguments)
{
    arguments_expect_operands(arguments, 2,
                              "a server and a player, such as example.org ./pbrain-x");
    struct search search = arguments_search(arguments);
    struct bot_options options = {
        .name = arguments_text(arguments, "name"),
        .allows_cleartext = arguments_text(arguments, "allow-cleartext"),
        .skill = arguments_skill(arguments),
        .move_ms = (int)arguments_number(arguments, "ms", 1, DAY_MS, USUAL_MOVE_MS),
        .threads = search.helpers + 1,
        .table_mb = (int)(search.table_bytes / MB_BYTES),
        .terms = read_terms(arguments),
        .most_games = (int)arguments_number(arguments, "max-games", 1, MAX_GAMES, USUAL_GAMES),
        .lobby = arguments_number(arguments, "join", 1, INT64_MAX, 0),
        .tournament = arguments_number(arguments, "tournament", 1, INT64_MAX, 0),
        .code = arguments_text(arguments, "code"),
    };
    if (!arguments_read_level(arguments->operands[1], &options.skill))
        options.command = arguments->operands[1];
    if (!options.name)
        arguments_refuse("a bot needs --name NAME");
    if (options.code && (!*options.code || options.code[strspn(options.code, CODE_CHARACTERS)]))
        arguments_refuse("--code takes letters and digits, not \"%s\"", options.code);
    struct problem problem;
    if (!name_check_unreserved(options.name, &problem) || !terms_check(&options.terms, &problem) ||
        !endpoint_parse(arguments->operands[0], arguments_text(arguments, "tls"),
                        arguments_text(arguments, "fingerprint"), &options.endpoint, &problem))
        arguments_refuse("%s", problem.text);
    return options;
}

int run_bot(const struct arguments *arguments)
{
    struct bot_options options = read_options(arguments);
    const char *path = arguments_text(arguments, "password-file");
    struct buffer password = {0};
    struct problem problem;
    bool is_ready = !path || read_password(path, &password, &problem);
    options.password = password.bytes;
    signal(SIGPIPE, SIG_IGN);
    bool is_done = is_ready && bot_run(&options, &problem);
    buffer_free(&password);
    return command_status(is_done, &problem);
}
