#include "server/command/command_job.h"

static void run(struct store_job *store_job, struct database *database)
{
    struct command_job *job = (struct command_job *)store_job;
    buffer_clear(&job->lines);
    job->agreed = job->run(job, database);
}

static void done(struct job *finished)
{
    struct command_job *job = (struct command_job *)finished;
    struct session *session = job->session;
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
        job->finish(job);
    buffer_free(&job->lines);
    free(job);
}

void command_job_start(struct command_job *job, struct session *session, enum command_job_kind kind)
{
    job->store_job = (struct store_job){{.done = done}, run, .writes = kind == JOB_WRITES};
    job->session = session;
    session_wait(session);
    store_submit(server_of(session)->store, &job->store_job);
}
