/* The database's thread. Whatever writes have queued are committed in one transaction. */
#pragma once

#include "server/runtime/job_thread.h"
#include "server/store/database.h"

/* The first member of a struct that holds copies of what `run` needs, and room for its results. */
struct store_job {
    struct job job;
    void (*run)(struct store_job *job, struct database *database); /* on the store's thread */
    bool writes; /* a job that only reads still works when the disk is full */
    bool failed; /* for job.done: if so, nothing that it wrote was kept */
};

struct store;

/* What a client is told when its job has failed. */
extern const struct problem STORE_FAILURE;

/* The database belongs to the store's thread until store_stop returns. */
struct store *store_start(struct event_base *base, struct database *database);
void store_submit(struct store *store, struct store_job *job);

/* Whether the last commit succeeded. */
bool store_is_healthy(const struct store *store);

int store_backlog(const struct store *store);

/* Waits for every job, and for those that they submit. */
void store_drain(struct store *store);

/* Drains first. */
void store_stop(struct store *store);
