/* fiveline-engine: the AI, offline. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/engine/programs/commands.h"

static const char HELP[] =
    "Usage: fiveline-engine COMMAND [OPTIONS]\n"
    "\n"
    "These read a position a line, such as 'rule=renju size=15 moves=h8,i9' or\n"
    "'black=h8,i9 white=a1 turn=white', and print an answer a line:\n"
    "  fouls                          black's forbidden points under Renju\n"
    "  move [--level N | --skill N] [--exact N] [--ms N] [--seed N] [--threads N]\n"
    "                                 the AI's move, at level 10 unless told\n"
    "  analyse [--lines N] [--ms N] [--threads N]\n"
    "                                 the best moves, each with its chance in 100\n"
    "  solve [--ms N] [--fours-only]  a forced win by threats\n"
    "  solve --exact [--ms N]         the true value of a small board\n"
    "  verdict                        who wins [[x,y,colour],...] in three moves\n"
    "\n"
    "  puzzles [--rule RULE] [--size N] [RECORD...]\n"
    "                                 the built-in puzzles, or those in these games\n"
    "\n"
    "To keep level=N or a Gomocup program on a server, accepting invitations:\n"
    "  bot HOST[:PORT] PLAYER --name NAME [--password-file FILE]\n"
    "        [--join LOBBY] [--tournament N] [--code CODE]\n"
    "        [--tls] [--fingerprint SHA256] [--allow-cleartext]\n"
    "        [--ms N] [--threads N] [--seed N] [--max-games N]\n"
    "        [--rule LIST] [--size LIST] [--opening LIST] [--from LIST]\n"
    "        [--clock SECONDS[,SECONDS]] [--rated yes|no]\n"
    "\n"
    "For working on engines:\n"
    "  match A B [--games N] [--ms N[,N]] [--rule RULE] [--size N] [--k N]\n"
    "        [--openings FILE] [--save FILE] [--sprt ELO0,ELO1] [--delay MS[,MS]]\n"
    "        [--grace MS] [--nodes N] [--memory-mb N] [--seed N]\n"
    "                                 A and B are level=N, skill=N or programs\n"
    "  openings [--rule RULE] [--size N] [--opening NAME] [--count N] [--nodes N]\n"
    "        [--seed N]               even openings of three stones\n"
    "  bench                          the search's speed, and its node count\n"
    "  selfplay FILE [--games N] [--nodes N] [--weights FILE] [--seed N]\n"
    "  train --out FILE [--from FILE] [--epochs N] [--seed N] [GAMES...]\n"
    "\n"
    "move, analyse, solve, bot and match take --table-mb N, their memory (64).\n"
    "\n"
    "Examples:\n"
    "  echo 'moves=h8,i9' | fiveline-engine move --level 7\n"
    "  echo 'size=4 k=3' | fiveline-engine solve --exact\n"
    "  fiveline-engine bot example.org ./pbrain-mine --name mine --size 15,20\n"
    "  fiveline-engine match level=10 ./pbrain-other --games 20 --save games.txt\n";

static const struct {
    const char *name;
    int (*run)(const struct arguments *arguments);
    struct known_option options[MAX_OPTIONS];
} COMMANDS[] = {
    {"fouls", run_fouls, {{0}}},
    {"move",
     run_move,
     {{.name = "level"},
      {.name = "skill"},
      {.name = "exact"},
      {.name = "ms"},
      {.name = "seed"},
      {.name = "table-mb"},
      {.name = "threads"}}},
    {"analyse",
     run_analyse,
     {{.name = "lines"}, {.name = "ms"}, {.name = "table-mb"}, {.name = "threads"}}},
    {"solve",
     run_solve,
     {{"exact", .is_flag = true},
      {"fours-only", .is_flag = true},
      {.name = "ms"},
      {.name = "table-mb"}}},
    {"verdict", run_verdict, {{0}}},
    {"puzzles", run_puzzles, {{.name = "rule"}, {.name = "size"}}},
    {"bot",
     run_bot,
     {{.name = "name"},
      {.name = "password-file"},
      {.name = "join"},
      {.name = "tournament"},
      {.name = "code"},
      {"tls", .is_flag = true},
      {.name = "fingerprint"},
      {"allow-cleartext", .is_flag = true},
      {.name = "ms"},
      {.name = "threads"},
      {.name = "seed"},
      {.name = "table-mb"},
      {.name = "max-games"},
      {.name = "rule"},
      {.name = "size"},
      {.name = "opening"},
      {.name = "from"},
      {.name = "clock"},
      {.name = "rated"}}},
    {"match",
     run_match,
     {{.name = "games"},
      {.name = "ms"},
      {.name = "rule"},
      {.name = "size"},
      {.name = "k"},
      {.name = "openings"},
      {.name = "save"},
      {.name = "nodes"},
      {.name = "sprt"},
      {.name = "delay"},
      {.name = "grace"},
      {.name = "memory-mb"},
      {.name = "seed"},
      {.name = "table-mb"}}},
    {"openings",
     run_openings,
     {{.name = "rule"},
      {.name = "size"},
      {.name = "opening"},
      {.name = "count"},
      {.name = "nodes"},
      {.name = "seed"}}},
    {"bench", run_bench, {{0}}},
    {"selfplay",
     run_selfplay,
     {{.name = "games"}, {.name = "nodes"}, {.name = "weights"}, {.name = "seed"}}},
    {"train", run_train, {{.name = "out"}, {.name = "from"}, {.name = "epochs"}, {.name = "seed"}}},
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
    arguments_parse(2, argv, (struct known_option[MAX_OPTIONS]){{0}}, HELP);
    arguments_refuse("there is no command \"%s\"", argv[1]);
}
