/* The step of a transcript that runs a command line. */
#pragma once

#include "tests/e2e/release/transcript.h"

/* With may_add, today's output may have other lines among the recorded ones. */
void shell_run(struct transcript *transcript, const char *command, bool may_add);

/* Standard error goes to the file "log": its sentences may change. */
struct process shell_start(const char *command);

/* Waits for its end, then records or checks its output and its exit status. */
void shell_finish(struct transcript *transcript, struct process *process, bool may_add);
