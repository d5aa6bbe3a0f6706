/* The database's thread. Whatever writes have queued are committed in one transaction; a job
 * that fails is left out of it, and the others are stored all the same. */
#pragma once

#include "server/runtime/job_thread.h"
#include "server/store/database.h"

/* The first member of a struct that holds copies of what `run` needs, and room for its results. */
struct store_job {
    struct job job;
    /* On the store's thread. It runs again if another job spoils the transaction, so it must set
     * its results afresh and leave its inputs as they are. */
    void (*run)(struct store_job *job, struct database *database);
    bool writes;      /* a job that only reads still works when the disk is full */
    int64_t lobby_id; /* for the log, or 0 */
    bool
        met_damage; /* for `run`: this is a second try, so keep clear of what can be done without */
    enum fault fault; /* for job.done: if any, nothing that it wrote was kept */
};

struct store;

/* What a client is told when its job has failed. */
struct problem store_failure(const struct store_job *job);

/* The database belongs to the store's thread until store_stop returns. */
struct store *store_start(struct event_base *base, struct database *database);
void store_submit(struct store *store, struct store_job *job);

/* Why the last commit failed; or else FAULT_DAMAGED, if any job has met damage. */
enum fault store_fault(const struct store *store);

int store_backlog(const struct store *store);

/* Waits for every job, and for those that they submit. */
void store_drain(struct store *store);

/* Drains first. */
void store_stop(struct store *store);
