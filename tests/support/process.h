/* Programs that a test starts. They are killed if the test program dies first. */
#pragma once

#include <sys/types.h>

#include "tests/support/peer.h"

struct process {
    pid_t pid;
    struct peer input;
    struct peer output;
};

/* argv ends with NULL. Standard error is appended to error_path, or is the test's own if NULL. */
struct process process_start(const char *const *argv, const char *error_path);

/* Closes its input, reads its output to the end (into *output, unless NULL) and returns its exit
 * status, or 128 plus the signal that ended it. */
int process_finish(struct process *process, struct buffer *output);

/* A program that has run to its end. */
struct run_result {
    int status;
    struct buffer output;
    struct buffer errors;
};

struct run_result process_run(const char *const *argv, const char *input);
void run_result_free(struct run_result *result);

/* For process_run(ARGV(PROGRAM_DIR "/fiveline", "--version"), ""). */
#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})
