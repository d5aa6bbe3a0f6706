/* Thinking on other machines. A server queues its searches on Redis, and workers take them.
 * Whatever goes wrong with one, the job goes back to the server's own threads. */
#pragma once

#include "server/ai/ai.h"
#include "server/config/config.h"

/* Why a job that was for the workers was done by the server. */
enum fallback {
    FALLBACK_NO_REDIS,
    FALLBACK_NO_WORKER,
    FALLBACK_NOT_TAKEN,
    FALLBACK_DECLINED,
    FALLBACK_SILENT,
    FALLBACK_LATE,
    FALLBACK_BAD_ANSWER,
    FALLBACK_COUNT
};

static const char *const FALLBACK_NAMES[FALLBACK_COUNT] = {
    "no-redis", "no-worker", "not-taken", "declined", "silent", "late", "bad-answer",
};

struct remote_figures {
    bool is_connected;
    int64_t workers;
    int64_t jobs; /* in Redis or with a worker */
    int64_t answers;
    int64_t dropped;
    int64_t fallbacks[FALLBACK_COUNT];
};

struct remote;

/* False if this build has no hiredis. remote_open and worker_run then fail in the same words. */
bool remote_check_built(struct problem *problem);

/* The server's side: sends the pool's searches to config->ai.redis. It connects in the background,
 * so an absent Redis is no failure. */
struct remote *remote_open(struct event_base *base, struct ai_pool *pool,
                           const struct config *config, struct problem *problem);

/* Gives the pool its jobs back. NULL is ignored. */
void remote_close(struct remote *remote);

struct remote_figures remote_figures(const struct remote *remote);

/* The worker's side, with a loop of its own: takes jobs until SIGINT or SIGTERM. */
bool worker_run(const struct config *config, struct problem *problem);
