#include "server/command/command_job.h"

#include "common/sys/now.h"

/* About what a guest and a token take, with their indexes. */
enum { WRITE_BYTES = 256 };

static void run(struct store_job *store_job, struct database *database)
{
    struct command_job *job = (struct command_job *)store_job;
    int64_t started_us = now_thread_cpu_us();
    buffer_clear(&job->lines);
    job->agreed = job->run(job, database);
    job->store_us += now_thread_cpu_us() - started_us;
}

/* An address may have had many jobs under way, all begun while it still had time. */
static void finish(struct command_job *job)
{
    struct budget *budget = session_budget(job->session);
    struct meter *meter = &server_of(job->session)->meter;
    if (!job->store_job.writes && !budget_check_reserve(budget, COST_TIME_US, &job->problem)) {
        session_refuse(job->session, &job->problem);
        return;
    }
    meter_start(meter, budget);
    job->finish(job);
    meter_stop(meter);
}

static void done(struct job *finished)
{
    struct command_job *job = (struct command_job *)finished;
    struct session *session = job->session;
    if (session->connection)
        budget_charge(session_budget(session), COST_TIME_US, job->store_us);
    if (job->store_job.fault) {
        job->agreed = false;
        job->problem = store_failure(&job->store_job);
    }
    if (job->agreed && job->apply)
        job->apply(job);
    if (!job->agreed)
        session_refuse(session, &job->problem);
    else if (!session_is_open(session))
        session_ok(session);
    else
        finish(job);
    buffer_free(&job->lines);
    free(job);
}

void command_job_start(struct command_job *job, struct session *session, enum command_job_kind kind)
{
    job->store_job = (struct store_job){{.done = done}, run, .writes = kind == JOB_WRITES};
    job->session = session;
    if (kind == JOB_WRITES &&
        !budget_check_reserve(session_budget(session), COST_DISK_BYTES, &job->problem)) {
        done(&job->store_job.job);
        return;
    }
    if (kind == JOB_WRITES)
        budget_charge(session_budget(session), COST_DISK_BYTES, WRITE_BYTES);
    session_wait(session);
    store_submit(server_of(session)->store, &job->store_job);
}
