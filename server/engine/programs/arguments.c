#include "server/engine/programs/arguments.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/sys/program.h"

enum { USUAL_TABLE_MB = 64, MAX_TABLE_MB = 64 * 1024, MB_SHIFT = 20, MAX_THREADS = 256 };

/* What getopt_long returns, besides letters. */
enum { OPERAND = 1, LONG_OPTION = 256, HELP_OPTION = LONG_OPTION, VERSION_OPTION, OWN_OPTION };

void arguments_refuse(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s: ", program_name());
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry '%s --help'.\n", program_name());
    exit(EXIT_USAGE);
}

static void add_option(struct arguments *arguments, const char *name, const char *value)
{
    if (arguments_text(arguments, name))
        arguments_refuse("--%s is given twice", name);
    struct line *options = &arguments->options;
    options->fields[options->field_count++] = (struct field){name, value ? value : "yes"};
}

_Noreturn static void refuse_option(int kind, const char *word)
{
    if (optopt > 0 && optopt < LONG_OPTION)
        arguments_refuse("there is no option -%c here", optopt);
    int length = (int)strcspn(word, "=");
    if (optopt == 0)
        arguments_refuse("there is no option %.*s here", length, word);
    arguments_refuse("%.*s %s", length, word, kind == ':' ? "needs a value" : "takes no value");
}

struct arguments arguments_parse(int argc, char **argv, const struct known_option *known,
                                 const char *help)
{
    struct option options[MAX_OPTIONS + 3] = {{"help", no_argument, NULL, HELP_OPTION},
                                              {"version", no_argument, NULL, VERSION_OPTION}};
    for (int i = 0; i < MAX_OPTIONS && known[i].name; i++)
        options[i + 2] =
            (struct option){known[i].name, known[i].is_flag ? no_argument : required_argument, NULL,
                            OWN_OPTION + i};

    struct arguments arguments = {.operands = argv + 1};
    for (int kind; (kind = getopt_long(argc, argv, "-:h", options, NULL)) != -1;) {
        if (kind == 'h' || kind == HELP_OPTION) {
            fputs(help, stdout);
            exit(EXIT_SUCCESS);
        }
        if (kind == VERSION_OPTION) {
            printf("%s %s\n", program_name(), FIVELINE_VERSION);
            exit(EXIT_SUCCESS);
        }
        if (kind == OPERAND)
            arguments.operands[arguments.operand_count++] = optarg;
        else if (kind >= OWN_OPTION)
            add_option(&arguments, known[kind - OWN_OPTION].name, optarg);
        else
            refuse_option(kind, argv[optind - 1]);
    }
    while (optind < argc)
        arguments.operands[arguments.operand_count++] = argv[optind++];
    return arguments;
}

void arguments_expect_operands(const struct arguments *arguments, int count, const char *what)
{
    if (arguments->operand_count > count)
        arguments_refuse("\"%s\" is not expected; this takes %s", arguments->operands[count], what);
    if (arguments->operand_count < count)
        arguments_refuse("this takes %s", what);
}

const char *arguments_text(const struct arguments *arguments, const char *name)
{
    return line_value(&arguments->options, name);
}

int64_t arguments_number(const struct arguments *arguments, const char *name, int64_t min,
                         int64_t max, int64_t usual)
{
    const char *text = arguments_text(arguments, name);
    if (text && !number_parse(text, min, max, &usual))
        arguments_refuse("--%s is a number from %" PRId64 " to %" PRId64 ", not \"%s\"", name, min,
                         max, text);
    return usual;
}

void arguments_pair(const struct arguments *arguments, const char *name, int min, int max,
                    int numbers[2])
{
    const char *text = arguments_text(arguments, name);
    if (!text)
        return;
    const char *comma = strchr(text, ',');
    char first[sizeof "-2147483648"];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(text, ","), text);
    if (!number_parse_int(first, min, max, &numbers[0]) ||
        !number_parse_int(comma ? comma + 1 : first, min, max, &numbers[1]))
        arguments_refuse("--%s is N or N,M, each from %d to %d, not \"%s\"", name, min, max, text);
}

/* A skill of the ladder, if one was asked for, takes the place of the level. */
static struct skill settled(struct skill skill, bool has_level)
{
    if (skill.rung && has_level)
        arguments_refuse("give a level or a skill, not both");
    if (skill.rung)
        skill.level = ladder_level(skill.rung);
    return skill;
}

struct skill arguments_skill(const struct arguments *arguments)
{
    int64_t any_seed = now_ms() * getpid();
    struct skill skill = {
        (int)arguments_number(arguments, "level", MIN_LEVEL, MAX_LEVEL, MAX_LEVEL),
        (int)arguments_number(arguments, "exact", 0, MAX_EXACT, 0),
        (uint64_t)arguments_number(arguments, "seed", 0, INT64_MAX, any_seed),
        (int)arguments_number(arguments, "skill", MIN_SKILL, MAX_SKILL, 0),
    };
    return settled(skill, arguments_text(arguments, "level"));
}

bool arguments_read_level(const char *name, struct skill *skill)
{
    if (strspn(name, "0123456789") == strlen(name))
        arguments_refuse("a player is a command, level=N or skill=N, not \"%s\"", name);
    if (strncmp(name, "level=", strlen("level=")) != 0 &&
        strncmp(name, "skill=", strlen("skill=")) != 0)
        return false;
    char *text = memory_copy_text(name);
    struct line line;
    struct problem problem;
    bool is_good = line_parse_arguments(&line, text, strlen(text), &problem) &&
                   line_check_keys(&line, "level skill exact", &problem) &&
                   line_read_int(&line, "skill", MIN_SKILL, MAX_SKILL, &skill->rung, &problem) &&
                   line_read_int(&line, "level", MIN_LEVEL, MAX_LEVEL, &skill->level, &problem) &&
                   line_read_int(&line, "exact", 0, MAX_EXACT, &skill->exact, &problem);
    if (!is_good)
        arguments_refuse("%s", problem.text);
    *skill = settled(*skill, line_value(&line, "level"));
    free(text);
    return true;
}

int64_t arguments_memory_bytes(const struct arguments *arguments)
{
    return arguments_number(arguments, "memory-mb", 1, MAX_TABLE_MB, 0) << MB_SHIFT;
}

struct search arguments_search(const struct arguments *arguments)
{
    int64_t table_mb = arguments_number(arguments, "table-mb", 1, MAX_TABLE_MB, USUAL_TABLE_MB);
    int threads = (int)arguments_number(arguments, "threads", 1, MAX_THREADS, 1);
    return (struct search){.table_bytes = (size_t)table_mb << MB_SHIFT, .helpers = threads - 1};
}
