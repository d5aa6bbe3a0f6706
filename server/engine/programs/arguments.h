/* The two programs' command lines. Whatever is wrong with one is reported here, and the program
 * exits with EXIT_USAGE. */
#pragma once

#include "common/protocol/line.h"
#include "server/engine/engine.h"

enum { EXIT_USAGE = 2, MAX_OPTIONS = 24, DAY_MS = 24 * 60 * 60 * 1000 };

struct known_option {
    const char *name;
    bool is_flag; /* takes no value */
};

struct arguments {
    struct line options; /* as keys and values; a flag's value is "yes" */
    char **operands;
    int operand_count;
};

/* `known` has room for MAX_OPTIONS, and those not used are zeroed. argv[0] is skipped.
 * --help and --version are answered, and the program exits. */
struct arguments arguments_parse(int argc, char **argv, const struct known_option *known,
                                 const char *help);

__attribute__((format(printf, 1, 2))) _Noreturn void arguments_refuse(const char *format, ...);

/* `what` names them in the message: "two players". */
void arguments_expect_operands(const struct arguments *arguments, int count, const char *what);

/* NULL if it was not given. */
const char *arguments_text(const struct arguments *arguments, const char *name);

int64_t arguments_number(const struct arguments *arguments, const char *name, int64_t min,
                         int64_t max, int64_t usual);

/* "N,M", or "N" for both. What is in `numbers` stays if the option was not given. */
void arguments_pair(const struct arguments *arguments, const char *name, int min, int max,
                    int numbers[2]);

/* --level or --skill, --exact and --seed. Without a seed, every run plays differently. */
struct skill arguments_skill(const struct arguments *arguments);

/* Reads a player's name, such as "level=4 exact=9". False if it is a program's command instead. */
bool arguments_read_level(const char *name, struct skill *skill);

/* --memory-mb, which an outside program is told to keep to; 0 without it. */
int64_t arguments_memory_bytes(const struct arguments *arguments);

/* --table-mb and --threads */
struct search arguments_search(const struct arguments *arguments);
