/* A transcript is a script, with what a release answered to each step. Replaying holds today's
 * programs to those answers, and recording writes them anew. CONTRIBUTING.md has the format. */
#pragma once

#include "tests/e2e/release/compare.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

enum { MAX_SPEAKERS = 16, MAX_SPAWNED = 4, SPEAKER_NAME_BYTES = 16 };

/* One connection after another to the server, under one label. */
struct speaker {
    char name[SPEAKER_NAME_BYTES];
    struct peer peer;    /* its fd is -1 between connections */
    const char *command; /* the last one sent */
    struct buffer heard; /* every line, for {name.key} */
    struct buffer watchers;
};

struct transcript {
    const char *path;
    bool is_recording;
    struct buffer recorded; /* the new text, while recording */
    char *unread;
    int line_number;
    struct tolerance tolerance;
    struct process server;
    int port;
    struct process spawned[MAX_SPAWNED];
    int spawned_count;
    struct speaker speakers[MAX_SPEAKERS];
    int speaker_count;
};

/* Both run the programs that PATH finds, in the folder that HOME names. */
void transcript_replay(const char *path);
void transcript_record(const char *path);

/* For the steps: takes the next line if it starts so, and returns the rest of it; else NULL. */
const char *transcript_take(struct transcript *transcript, const char *start);

/* For the steps: adds a line to the recording. */
void transcript_add(struct transcript *transcript, const char *mark, const char *text);

_Noreturn void transcript_fail(const struct transcript *transcript, const char *recorded,
                               const char *today);
