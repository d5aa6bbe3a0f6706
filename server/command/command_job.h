/* A command that needs the database, and whose session waits for it. */
#pragma once

#include "server/command/command.h"

/* The first member of a struct from memory_alloc, which holds copies of what `run` needs. */
struct command_job {
    struct store_job store_job;
    struct session *session;
    /* On the store's thread. False refuses the command with `problem`. */
    bool (*run)(struct command_job *job, struct database *database);
    /* On the loop, if `run` agreed, even when the session has gone. May be NULL. */
    void (*apply)(struct command_job *job);
    /* Replies. Called only if `run` agreed and the session is still there. */
    void (*finish)(struct command_job *job);
    bool agreed;
    int64_t store_us;
    struct problem problem; /* why `run` did not agree */
    struct buffer lines;    /* for whatever `run` has to say */
};

enum command_job_kind { JOB_READS, JOB_WRITES };

/* The session gets its reply in any case, perhaps at once, and then the job is freed. */
void command_job_start(struct command_job *job, struct session *session,
                       enum command_job_kind kind);
