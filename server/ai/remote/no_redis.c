/* remote.h, for a build without hiredis. */
#include "server/ai/remote/remote.h"

bool remote_check_built(struct problem *problem)
{
    return refuse(problem, ERROR_BAD_OPTION,
                  "ai.redis and --worker need hiredis, and this fivelined was built without it; "
                  "install libhiredis-dev and run cmake again");
}

struct remote *remote_open(struct event_base *base, struct ai_pool *pool,
                           const struct config *config, struct problem *problem)
{
    (void)base;
    (void)pool;
    (void)config;
    remote_check_built(problem);
    return NULL;
}

void remote_close(struct remote *remote)
{
    (void)remote;
}

struct remote_figures remote_figures(const struct remote *remote)
{
    (void)remote;
    return (struct remote_figures){0};
}

bool worker_run(const struct config *config, struct problem *problem)
{
    (void)config;
    return remote_check_built(problem);
}
