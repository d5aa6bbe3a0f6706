/* The steps of a transcript that run command lines. */
#pragma once

#include "tests/e2e/release/transcript.h"

void shell_run(struct transcript *transcript, const char *command);

/* Today's output may have other lines among the recorded ones. */
void shell_run_loosely(struct transcript *transcript, const char *command);

/* Leaves the command running until shell_kill_spawned. */
void shell_spawn(struct transcript *transcript, const char *command);
void shell_kill_spawned(struct transcript *transcript);

/* Reads the output of the last one spawned, up to a line with that text in either case. */
void shell_await(struct transcript *transcript, const char *text);

/* Standard error goes to the file "log": its sentences may change. */
struct process shell_start(const char *command);

/* Waits for its end, then records or checks its output and its exit status. */
void shell_finish(struct transcript *transcript, struct process *process, bool may_add);
