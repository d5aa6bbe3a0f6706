#include "server/store/store.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/runtime/log.h"

/* Under load a commit costs far more than the moves in it, so they are given time to gather. */
enum { COMMIT_SPACING_US = 1000 };

/* Failed jobs are tried again and again, so each cause is logged only this often. */
enum { LOG_SPACING_MS = 10 * SECOND_MS };

struct store {
    struct database *database;
    struct job_thread *thread;
    _Atomic enum fault commit_fault;
    atomic_bool is_damaged;
    int64_t log_again_at_ms[FAULT_COUNT];
};

struct problem store_failure(const struct store_job *job)
{
    struct problem problem;
    problem_describe(&problem, ERROR_STORAGE,
                     "on the server, %s; nothing changed, so try again later",
                     FAULT_CAUSES[job->fault]);
    return problem;
}

/* Rolls back and tells the operator, if anything has failed. lobby_id may be 0. */
static enum fault finish(struct store *store, const char *verb, int64_t lobby_id)
{
    enum fault fault = database_fault(store->database);
    struct problem problem;
    if (database_finish(store->database, &problem))
        return FAULT_NONE;
    if (fault == FAULT_DAMAGED)
        store->is_damaged = true;
    if (now_ms() < store->log_again_at_ms[fault])
        return fault;
    store->log_again_at_ms[fault] = now_ms() + LOG_SPACING_MS;
    if (lobby_id != 0)
        log_error("cannot %s lobby %" PRId64 ": %s", verb, lobby_id, problem.text);
    else
        log_error("cannot %s: %s", verb, problem.text);
    return fault;
}

static bool is_to_be_written(const struct store_job *job)
{
    return job->writes && !job->fault;
}

/* False if one fails, which ends the transaction. A savepoint would not save it: once SQLite has
 * met damage, it refuses every later write of that transaction. */
static bool run_writes(struct store *store, struct job *jobs)
{
    for (struct job *each = jobs; each; each = each->next) {
        struct store_job *job = (struct store_job *)each;
        if (!is_to_be_written(job))
            continue;
        job->run(job, store->database);
        enum fault fault = finish(store, "store", job->lobby_id);
        if (!fault)
            continue;
        if (fault == FAULT_DAMAGED && !job->met_damage)
            job->met_damage = true;
        else
            job->fault = fault;
        return false;
    }
    return true;
}

/* A commit whose sync failed may still be in the log, where a restart would find a move that was
 * refused. The next commit is written over it, whether or not that one syncs. */
static void overwrite_failed_commit(struct database *database)
{
    database_run(database, "UPDATE server SET failed_commits = failed_commits + 1", NULL);
    database_finish(database, &(struct problem){0});
}

static void note_success(struct store *store)
{
    enum fault earlier = atomic_exchange(&store->commit_fault, FAULT_NONE);
    if (!earlier)
        return;
    store->log_again_at_ms[earlier] = 0;
    log_info("storing works again");
}

/* Returns the fault of the transaction as a whole. */
static enum fault commit_writes(struct store *store, struct job *jobs)
{
    struct database *database = store->database;
    int changes_before;
    do {
        database_run(database, "BEGIN IMMEDIATE", NULL);
        if (database_fault(database))
            return finish(store, "store", 0);
        changes_before = database_total_changes(database);
    } while (!run_writes(store, jobs));

    database_run(database, "COMMIT", NULL);
    enum fault fault = finish(store, "store", 0);
    if (fault)
        overwrite_failed_commit(database);
    else if (database_total_changes(database) != changes_before) /* or the disk was not tried */
        note_success(store);
    return fault;
}

static void run_batch(void *context, struct job *jobs)
{
    struct store *store = context;
    bool any_writes = false;
    for (struct job *job = jobs; job; job = job->next)
        any_writes |= ((struct store_job *)job)->writes;
    enum fault fault = any_writes ? commit_writes(store, jobs) : FAULT_NONE;
    if (fault)
        store->commit_fault = fault;
    for (struct job *each = jobs; each; each = each->next) {
        struct store_job *job = (struct store_job *)each;
        if (is_to_be_written(job)) {
            job->fault = fault;
        } else if (!job->writes) {
            job->run(job, store->database);
            job->fault = finish(store, "read", 0);
        }
    }
}

struct store *store_start(struct event_base *base, struct database *database)
{
    struct store *store = memory_alloc(1, sizeof *store);
    store->database = database;
    store->thread =
        job_thread_start(base, (struct job_thread_options){run_batch, store, COMMIT_SPACING_US});
    return store;
}

void store_submit(struct store *store, struct store_job *job)
{
    job_thread_submit(store->thread, &job->job);
}

enum fault store_fault(const struct store *store)
{
    enum fault fault = store->commit_fault;
    return !fault && store->is_damaged ? FAULT_DAMAGED : fault;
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
