#include "server/session/expiry.h"

#include <event2/event.h>

#include "common/base/memory.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/store/bans.h"

enum { EXPIRY_PERIOD_MS = 60 * MINUTE_MS };

struct expiry {
    const struct sessions *sessions;
    struct store *store;
    struct event *timer;
};

struct expiry_job {
    struct store_job store_job;
    bool expires;
    int guest_days; /* 0 for ever */
    size_t seen_count;
    int64_t seen[];
};

static void run(struct store_job *store_job, struct database *database)
{
    const struct expiry_job *job = (struct expiry_job *)store_job;
    int64_t now = now_unix_seconds();
    for (size_t i = 0; i < job->seen_count; i++)
        players_note_seen(database, job->seen[i], now);
    if (job->expires)
        bans_expire(database, now);
    if (job->expires && job->guest_days > 0)
        players_expire_guests(database, now - (int64_t)job->guest_days * DAY_SECONDS);
}

static void done(struct job *job)
{
    free(job);
}

static struct expiry_job *job_new(size_t players)
{
    struct expiry_job *job = memory_alloc(1, sizeof *job + players * sizeof *job->seen);
    job->store_job = (struct store_job){{.done = done}, run, .writes = true};
    return job;
}

void expiry_note_seen(struct expiry *expiry, int64_t player)
{
    struct expiry_job *job = job_new(1);
    job->seen[job->seen_count++] = player;
    store_submit(expiry->store, &job->store_job);
}

static void on_due(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct expiry *expiry = argument;
    const struct player *players = expiry->sessions->players.by_id;
    struct expiry_job *job = job_new(HASH_CNT(by_id, players));
    job->expires = true;
    job->guest_days = expiry->sessions->config->accounts.guest_days;
    /* Whoever is connected or seated is not idle, however long ago they entered. */
    for (const struct player *player = players; player; player = player->by_id.next)
        job->seen[job->seen_count++] = player->id;
    store_submit(expiry->store, &job->store_job);
    timer_start(expiry->timer, EXPIRY_PERIOD_MS);
}

struct expiry *expiry_start(struct event_base *base, const struct sessions *sessions,
                            struct store *store)
{
    struct expiry *expiry = memory_alloc(1, sizeof *expiry);
    *expiry = (struct expiry){sessions, store, evtimer_new(base, on_due, expiry)};
    timer_start(expiry->timer, 0);
    return expiry;
}

void expiry_stop(struct expiry *expiry)
{
    event_free(expiry->timer);
    free(expiry);
}
