/* fiveline-engine: the AI, offline. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/engine/programs/commands.h"

enum { MAX_OPTIONS = 16 };

static const char HELP[] =
    "Usage: fiveline-engine COMMAND [OPTIONS]\n"
    "\n"
    "These read a position a line, such as 'rule=renju size=15 moves=h8,i9' or\n"
    "'black=h8,i9 white=a1 turn=white', and print an answer a line:\n"
    "  fouls                          black's forbidden points under Renju\n"
    "  move [--level N] [--exact N] [--ms N] [--seed N] [--threads N]\n"
    "                                 the AI's move, at level 10 unless told\n"
    "  solve [--ms N] [--fours-only]  a forced win by threats\n"
    "  solve --exact [--ms N]         the true value of a small board\n"
    "  verdict                        who wins [[x,y,colour],...] in three moves\n"
    "\n"
    "For working on engines:\n"
    "  match A B [--games N] [--ms N[,N]] [--rule RULE] [--size N] [--k N]\n"
    "        [--openings FILE] [--save FILE] [--sprt ELO0,ELO1] [--delay MS[,MS]]\n"
    "        [--grace MS] [--seed N]  A and B are level=N or Gomocup programs\n"
    "  bench                          the search's speed, and its node count\n"
    "  selfplay FILE [--games N] [--nodes N] [--weights FILE] [--seed N]\n"
    "  train --out FILE [--from FILE] [--epochs N] [--seed N] [GAMES...]\n"
    "\n"
    "move, solve and match take --table-mb N, the memory for positions (default 64).\n"
    "\n"
    "Examples:\n"
    "  echo 'moves=h8,i9' | fiveline-engine move --level 7\n"
    "  echo 'size=4 k=3' | fiveline-engine solve --exact\n"
    "  fiveline-engine match level=10 ./pbrain-other --games 20 --save games.txt\n";

static const struct {
    const char *name;
    int (*run)(const struct arguments *arguments);
    const char *options[MAX_OPTIONS];
} COMMANDS[] = {
    {"fouls", run_fouls, {NULL}},
    {"move", run_move, {"level=", "exact=", "ms=", "seed=", "table-mb=", "threads="}},
    {"solve", run_solve, {"exact", "fours-only", "ms=", "table-mb="}},
    {"verdict", run_verdict, {NULL}},
    {"match",
     run_match,
     {"games=", "ms=", "rule=", "size=", "k=", "openings=", "save=", "sprt=", "delay=", "grace=",
      "seed=", "table-mb="}},
    {"bench", run_bench, {NULL}},
    {"selfplay", run_selfplay, {"games=", "nodes=", "weights=", "seed="}},
    {"train", run_train, {"out=", "from=", "epochs=", "seed="}},
};

int main(int argc, char **argv)
{
    for (int i = 0; argc > 1 && i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(argv[1], COMMANDS[i].name) != 0)
            continue;
        struct arguments arguments = arguments_parse(argc - 1, argv + 1, COMMANDS[i].options, HELP);
        int status = COMMANDS[i].run(&arguments);
        if (fflush(stdout) == 0 && !ferror(stdout))
            return status;
        fputs("fiveline-engine: the output could not be written\n", stderr);
        return EXIT_FAILURE;
    }
    if (argc < 2)
        arguments_refuse("name a command, such as move, solve or match");
    arguments_parse(2, argv, (const char *const[]){NULL}, HELP);
    arguments_refuse("there is no command \"%s\"", argv[1]);
}
