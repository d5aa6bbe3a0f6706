/* fiveline-engine's commands. Each returns the program's exit status. */
#pragma once

#include "server/engine/programs/arguments.h"

/* The exit status, after reporting the problem unless the work is done. */
int command_status(bool is_done, const struct problem *problem);

/* query.c: one answer for each line of standard input. */
int run_fouls(const struct arguments *arguments);
int run_move(const struct arguments *arguments);
int run_analyse(const struct arguments *arguments);
int run_solve(const struct arguments *arguments);
int run_verdict(const struct arguments *arguments);

/* miner.c */
int run_puzzles(const struct arguments *arguments);

/* bot.c */
int run_bot(const struct arguments *arguments);

/* development.c */
int run_bench(const struct arguments *arguments);
int run_match(const struct arguments *arguments);
int run_openings(const struct arguments *arguments);
int run_selfplay(const struct arguments *arguments);
int run_train(const struct arguments *arguments);
