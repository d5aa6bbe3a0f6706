#include "server/command/errand.h"

static void run(struct store_job *job, struct database *database)
{
    struct errand *errand = (struct errand *)job;
    errand->agreed = errand->run(errand, database);
}

static void done(struct task *task)
{
    struct errand *errand = (struct errand *)task;
    struct session *session = errand->session;
    if (errand->job.failed)
        session_cannot_store(session);
    else if (!errand->agreed)
        session_refuse(session, &errand->problem);
    else if (!session_is_open(session))
        session_ok(session);
    else
        errand->finish(errand);
    buffer_free(&errand->lines);
    free(errand);
}

void errand_start(struct errand *errand, struct session *session, enum errand_kind kind)
{
    errand->job = (struct store_job){{.done = done}, run, .writes = kind == ERRAND_WRITES};
    errand->session = session;
    session_wait(session);
    store_submit(session->hub->store, &errand->job);
}
