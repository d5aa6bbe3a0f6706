#include "server/store/store.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/runtime/log.h"

/* Under load a commit costs far more than the moves in it, so they are given time to gather. */
enum { COMMIT_SPACING_MS = 5 };

const struct problem STORE_FAILURE = {
    ERROR_STORAGE, "the server's disk is full or failing; nothing changed, so try again later"};

struct store {
    struct database *database;
    struct job_thread *thread;
    atomic_bool healthy;
};

/* A commit whose sync failed may still be in the log, where a restart would find a move that was
 * refused. The next commit is written over it, whether or not that one syncs. */
static void overwrite_failed_commit(struct database *database)
{
    database_run(database, "UPDATE server SET failed_commits = failed_commits + 1", NULL);
    database_finish(database, &(struct problem){0});
}

static bool commit_writes(struct store *store, struct job *jobs)
{
    database_run(store->database, "BEGIN IMMEDIATE", NULL);
    for (struct job *job = jobs; job; job = job->next) {
        struct store_job *store_job = (struct store_job *)job;
        if (store_job->writes)
            store_job->run(store_job, store->database);
    }
    database_run(store->database, "COMMIT", NULL);

    struct problem problem;
    bool committed = database_finish(store->database, &problem);
    bool was_healthy = atomic_exchange(&store->healthy, committed);
    if (!committed)
        overwrite_failed_commit(store->database);
    if (was_healthy && !committed)
        log_error("cannot store: %s", problem.text);
    if (committed && !was_healthy)
        log_info("storing works again");
    return committed;
}

static bool run_read(struct store *store, struct store_job *job)
{
    struct problem problem;
    job->run(job, store->database);
    if (database_finish(store->database, &problem))
        return true;
    log_error("cannot read the database: %s", problem.text);
    return false;
}

static void run_batch(void *context, struct job *jobs)
{
    bool any_writes = false;
    for (struct job *job = jobs; job; job = job->next)
        any_writes |= ((struct store_job *)job)->writes;
    bool committed = any_writes && commit_writes(context, jobs);
    for (struct job *job = jobs; job; job = job->next) {
        struct store_job *store_job = (struct store_job *)job;
        store_job->failed = store_job->writes ? !committed : !run_read(context, store_job);
    }
}

struct store *store_start(struct event_base *base, struct database *database)
{
    struct store *store = memory_alloc(1, sizeof *store);
    store->database = database;
    store->healthy = true;
    store->thread =
        job_thread_start(base, (struct job_thread_options){run_batch, store, COMMIT_SPACING_MS});
    return store;
}

void store_submit(struct store *store, struct store_job *job)
{
    job_thread_submit(store->thread, &job->job);
}

bool store_is_healthy(const struct store *store)
{
    return store->healthy;
}

int store_backlog(const struct store *store)
{
    return job_thread_backlog(store->thread);
}

void store_drain(struct store *store)
{
    job_thread_drain(store->thread);
}

void store_stop(struct store *store)
{
    job_thread_stop(store->thread);
    free(store);
}
